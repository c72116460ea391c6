#include "bake/cuda_backend.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "bake/band.h"
#include "bake/devices.h"
#include "bake/gpu_error.h"
#include "device_crossings.h"
#include "device_descent.h"
#include "device_results.h"
#include "device_winding.h"

namespace sdfgrid::gpu {
namespace {

constexpr int64_t result_bytes_per_block = block_samples * DeviceResults::bytes_per_sample;

/// About how much memory a block's candidates take: each triangle stays in a few lines of blocks.
double list_bytes_per_block(const Scene& scene) {
    const auto blocks = static_cast<double>(volume(scene.grid.box().blocks()));
    return DeviceDescent::bytes_per_entry * (12 + 2.0 * scene.mesh.triangle_count() * std::cbrt(blocks) / blocks);
}

/// Fills the grid in regions, each as large as the device's memory allows, and hands them over in smaller chunks.
class CudaBackend final : public Backend {
public:
    CudaBackend(const RunOptions& options, int64_t memory)
        : options_(options),
          memory_(memory),
          queue_(options.max_launch_ms),
          results_(options.device.ordinal, options.max_memory) {}

    std::string name() const override { return fmt::format("cuda:{}", options_.device.ordinal); }

    DeviceTimes fill(const Scene& scene, const ChunkSink& sink) override {
        select_device(options_.device.ordinal);
        queue_.clear();
        Job job{scene, device_scene_.load(scene, queue_.stream()), sink, {}};
        if (scene.field.band > 0) {
            const int64_t blocks = reserve_band(scene);
            add_records(queue_, job.view);
            cover_band(scene, blocks, sink, [&](const Box& region) { return try_region(job, region); });
            // With no region near the mesh, the records are still in the queue.
            queue_.run(job.times);
            return job.times;
        }
        const Tiling regions(scene.grid.box(), reserve_whole(scene), longest_region_side);
        add_records(queue_, job.view);
        for (int64_t number = 0; number < regions.count(); ++number) fill_region(job, regions.piece(number));
        return job.times;
    }

private:
    struct Job {
        const Scene& scene;
        SceneView view;
        const ChunkSink& sink;
        DeviceTimes times;
    };

    /// Shares out the memory, and returns how many samples a region should have. That is only a first guess: a region
    /// that overflows is cut and done again.
    int64_t reserve_whole(const Scene& scene) {
        // Results take at most half the memory, and less where lists are long. The sign takes a sixth of the rest.
        const double share =
            std::max(2.0 * result_bytes_per_block,
                     result_bytes_per_block + DeviceDescent::bytes_per_block + 1.2 * list_bytes_per_block(scene));
        const auto affordable = static_cast<int64_t>(static_cast<double>(memory_) / share) * block_samples;
        const Box largest = Tiling(scene.grid.box(), affordable, longest_region_side).piece(0);
        const int64_t blocks = volume(largest.blocks());
        results_.reserve_whole(scene, largest.count());
        reserve_scratch(scene, blocks, blocks);
        return options_.exhaustive ? std::min(affordable, descent_.merge_capacity() * block_samples) : affordable;
    }

    /// The same for a band, in blocks.
    int64_t reserve_band(const Scene& scene) {
        const int64_t blocks = std::min(
            {ample_band_blocks, volume(scene.grid.box().blocks()), memory_ / 2 / DeviceDescent::bytes_per_block});
        const int64_t leaves = std::min({ample_band_leaves, blocks, memory_ / 4 / result_bytes_per_block});
        results_.reserve_band(scene, blocks, leaves);
        reserve_scratch(scene, blocks, leaves);
        return blocks;
    }

    /// For regions of `blocks` blocks, of which `filled` have samples.
    void reserve_scratch(const Scene& scene, int64_t blocks, int64_t filled) {
        constexpr int64_t least_scratch = 8 << 20;
        // Enough for every block to have a long list, and a crossing.
        constexpr double ample_scratch_per_block = 48 << 10;
        const double wanted =
            least_scratch + ample_scratch_per_block * filled + 3 * list_bytes_per_block(scene) * blocks;
        const int64_t left = memory_ - result_bytes_per_block * filled - DeviceDescent::bytes_per_block * blocks;
        const auto scratch = static_cast<int64_t>(std::min<double>(wanted, left));
        const int64_t for_sign = scene.field.is_signed ? scratch / 6 : 0;
        const int64_t for_caps = scene.caps.nodes.size() > 0 ? for_sign / 4 : 0;
        if (scene.field.is_signed) crossings_.reserve(blocks, for_sign - for_caps);
        if (scene.caps.nodes.size() > 0) winding_.reserve(queue_, blocks, for_caps);
        descent_.reserve(blocks, scratch - for_sign, scene.mesh.triangle_count());
    }

    /// Returns false if the region needs more memory.
    bool try_region(Job& job, const Box& region) {
        SignView sign{};
        if (job.scene.field.is_signed) sign.crossings = crossings_.add_stages(queue_, job.view, region);
        if (job.view.caps.node_count > 0) sign = winding_.add_stages(queue_, job.view, sign.crossings);
        descent_.add_stages(queue_, job.view, region, options_.exhaustive, sign, results_.output(queue_));
        if (!queue_.run(job.times)) return false;
        if (job.sink) results_.deliver(job.scene, region, job.sink);
        return true;
    }

    void fill_region(Job& job, const Box& region) {
        if (try_region(job, region)) return;
        if (volume(region.blocks()) == 1) throw std::logic_error("one block overflowed the GPU's scratch memory");
        const Tiling parts(region, region.count() - 1);
        for (int64_t number = 0; number < parts.count(); ++number) fill_region(job, parts.piece(number));
    }

    RunOptions options_;
    int64_t memory_;  ///< Bytes for results and scratch on the device.
    LaunchQueue queue_;
    DeviceScene device_scene_;
    DeviceCrossings crossings_;
    DeviceWinding winding_;
    DeviceDescent descent_;
    DeviceResults results_;
};

}  // namespace
}  // namespace sdfgrid::gpu

std::unique_ptr<sdfgrid::Backend> sdfgrid::make_cuda_backend(const RunOptions& options) {
    const GpuSurvey survey = survey_gpus();
    const int ordinal = options.device.ordinal;
    if (survey.gpus.empty()) {
        throw GpuError(survey.is_faulty ? GpuTrouble::failed : GpuTrouble::absent,
                       "cannot use CUDA: " + survey.why_none);
    }
    if (ordinal >= std::ssize(survey.gpus)) {
        throw Error(Fault::system, fmt::format("there is no device cuda:{}; `sdfgrid devices` lists them", ordinal));
    }
    gpu::select_device(ordinal);
    size_t free = 0, total = 0;
    gpu::check(cudaMemGetInfo(&free, &total), "asking for free memory");
    // The rest is left for the mesh and for other programs.
    const auto available = static_cast<int64_t>(free / 2);
    return std::make_unique<gpu::CudaBackend>(options,
                                              std::max(std::min(options.max_memory, available), least_max_memory));
}
