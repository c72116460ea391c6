#include "io/dense/gunzip.h"

#include <fmt/format.h>
#include <zlib.h>

#include "base/buffer.h"
#include "io/dense/unpacked_file.h"

namespace sdfgrid {

InputFile gunzip(const InputFile& file, int64_t offset, int64_t most_bytes) {
    constexpr int64_t block_bytes = 1 << 18;
    constexpr int gzip_wrapper = 16;
    z_stream stream{};
    if (inflateInit2(&stream, MAX_WBITS + gzip_wrapper) != Z_OK) throw std::bad_alloc();
    const std::unique_ptr<z_stream, int (*)(z_stream*)> owner(&stream, inflateEnd);

    UnpackedFile unpacked;
    std::string input;
    Buffer<Bytef> output(block_bytes);
    for (int status = Z_OK; status != Z_STREAM_END || stream.avail_in > 0 || offset < file.size();) {
        if (status == Z_STREAM_END) inflateReset(&stream);
        if (stream.avail_in == 0) {
            input = file.text_at(offset, block_bytes);
            offset += std::ssize(input);
            stream.next_in = reinterpret_cast<Bytef*>(input.data());
            stream.avail_in = static_cast<uInt>(input.size());
        }
        stream.next_out = output.data();
        stream.avail_out = block_bytes;
        status = inflate(&stream, Z_NO_FLUSH);
        if (status == Z_BUF_ERROR) refuse_input(file.path(), "the file is cut short, in its gzip data");
        if (status != Z_OK && status != Z_STREAM_END) {
            refuse_input(file.path(), fmt::format("byte {}: the gzip data is damaged: {}", offset - stream.avail_in,
                                                  stream.msg != nullptr ? stream.msg : zError(status)));
        }
        unpacked.append(std::as_bytes(output.span().first(block_bytes - stream.avail_out)));
        if (unpacked.size() > most_bytes) refuse_input(file.path(), "the file is too long for the sizes in its header");
    }
    return std::move(unpacked).finish();
}

}  // namespace sdfgrid
