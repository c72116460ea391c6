// A batch runs in rounds. In each, a fixed set of workers with equal shares of memory take meshes in order. A mesh that
// wants more than a share waits for a later round with fewer workers, so no thread ever blocks for memory, and the
// threads that have no worker to run help those that do.

#include "batch/batch.h"

#include <fmt/format.h>
#include <tbb/parallel_for_each.h>
#include <tbb/task_arena.h>
#include <tbb/task_group.h>

#include <algorithm>
#include <atomic>
#include <mutex>
#include <utility>

#include "bake/backend.h"
#include "bake/cuda_backend.h"
#include "bake/gpu_error.h"
#include "base/error.h"
#include "batch/bake_item.h"
#include "batch/name_clashes.h"
#include "job/warnings.h"

namespace sdfgrid {
namespace {

using Status = ItemResult::Status;

constexpr int most_failures_in_a_row = 5;

/// A mesh that has no result yet.
struct Task {
    const BatchItem* item;
    int64_t wanted_memory;  ///< It grows as the file's size, and then its mesh, become known.
    std::optional<Status> status{};
    bool is_put_off = false;
};

/// Throws if the GPU cannot be used. Its context stays, for the workers.
void start_gpu(const Resources& resources, DeviceChoice device) {
    RunOptions options = resources.run;
    options.device = device;
    make_cuda_backend(options);
}

/// As far as the options tell; 0 if it depends on the mesh.
int64_t expected_samples(const PlacementOptions& placement) {
    if (placement.like) return placement.like->grid.count();
    if (placement.dims) return volume(*placement.dims);
    const int64_t side = placement.voxel_size ? 0 : placement.resolution.value_or(default_resolution);
    return side * side * side;
}

/// A guess from the size of the file, which keeps large meshes from being read many at a time.
int64_t expected_triangles(const BatchItem& item) {
    constexpr int64_t bytes_per_triangle = 50;
    std::error_code missing;
    const auto bytes = static_cast<int64_t>(std::filesystem::file_size(item.input, missing));
    return missing ? 0 : bytes / bytes_per_triangle;
}

class BatchRun {
public:
    BatchRun(const BatchJob& batch, const OutFolder& folder, Resources resources, const ResultListener& listener)
        : batch_(batch), folder_(folder), resources_(std::move(resources)), listener_(listener) {}

    void run(const std::vector<BatchItem>& items) {
        for (const BatchItem& item : items) tasks_.push_back({&item, ample_memory(0, samples_)});
        unfinished_ = std::ssize(tasks_);
        while (!tasks_.empty()) {
            run_round();
            if (stop_) std::rethrow_exception(stop_);
            std::erase_if(tasks_, [](const Task& task) { return task.status.has_value(); });
            for (Task& task : tasks_) task.is_put_off = false;
        }
    }

private:
    void run_round() {
        const int64_t least_wanted = std::ranges::min(tasks_, {}, &Task::wanted_memory).wanted_memory;
        const std::vector<RunOptions> workers = plan_workers(resources_, std::ssize(tasks_), least_wanted);
        const bool takes_any_size = std::ssize(workers) <= least_workers(resources_);
        next_ = 0;
        is_round_over_ = false;
        tbb::task_group group;
        for (const RunOptions& options : workers) {
            // Isolation keeps a thread that waits for part of one mesh from becoming another worker meanwhile.
            group.run([&] {
                tbb::this_task_arena::isolate([&] { work(options, takes_any_size ? INT64_MAX : options.max_memory); });
            });
        }
        group.wait();
    }

    void work(const RunOptions& options, int64_t memory_limit) {
        std::optional<Baker> baker(options);
        for (size_t number = 0; !is_round_over_ && (number = next_++) < tasks_.size();) {
            Task& task = tasks_[number];
            const auto fits = [&](int64_t triangles, int64_t samples) {
                task.wanted_memory = std::max(task.wanted_memory, ample_memory(triangles, samples));
                return task.wanted_memory <= memory_limit;
            };
            const auto admit = [&](int64_t triangles, int64_t samples) {
                return keeps_device(options.device, triangles, samples) && fits(triangles, samples);
            };
            std::optional<ItemResult> result;
            if (fits(expected_triangles(*task.item), samples_)) {
                result = bake_item(batch_, *task.item, folder_, *baker, admit);
            }
            // A bake that broke off may have left its buffers and streams in any state.
            if (result && result->status == Status::system_failure) baker.emplace(options);
            settle(number, std::move(result));
        }
    }

    /// Makes the automatic choice, for the whole batch. If that falls on the GPU, the round ends.
    bool keeps_device(DeviceChoice device, int64_t triangles, int64_t samples) {
        const std::scoped_lock lock(mutex_);
        DeviceChoice& choice = resources_.devices.front();
        // Meshes are taken to need baking as often as those so far did.
        const double share_to_bake = (1.0 + baked_) / (1.0 + baked_ + skipped_);
        const double meshes = 1 + share_to_bake * static_cast<double>(unfinished_ - 1);
        if (choice.kind == DeviceKind::automatic && gpu_pays(resources_, triangles, samples, meshes)) {
            try {
                start_gpu(resources_, {DeviceKind::cuda});
                choice = {.kind = DeviceKind::cuda, .may_give_way = true};
                is_round_over_ = true;
            } catch (const GpuError& error) {
                if (error.trouble() != GpuTrouble::absent) untold_gpu_failure_ = error.cause();
                choice = {DeviceKind::cpu};
            }
        }
        return choice.kind != DeviceKind::cuda || device.kind == DeviceKind::cuda;
    }

    void settle(size_t number, std::optional<ItemResult> result) {
        const std::scoped_lock lock(mutex_);
        tasks_[number].is_put_off = !result;
        if (!result) return;
        tasks_[number].status = result->status;
        --unfinished_;
        baked_ += result->status == Status::ok ? 1 : 0;
        skipped_ += result->status == Status::skipped ? 1 : 0;
        if (result->status == Status::ok && !untold_gpu_failure_.empty()) {
            result->report.warnings.push_back(cpu_took_over(std::exchange(untold_gpu_failure_, {})));
        }
        try {
            listener_(*result);
            if (result->status == Status::system_failure) check_failures_around(number);
        } catch (...) {
            // Letting it leave the task would cancel the loops of the other workers in mid-bake.
            if (!stop_) stop_ = std::current_exception();
            is_round_over_ = true;
        }
    }

    /// Failures end sooner than bakes, so a row is counted in the order of the meshes and not of time.
    void check_failures_around(size_t number) const {
        const auto ends_row = [](const Task& task) {
            return !task.is_put_off && task.status.value_or(Status::ok) == Status::ok;
        };
        const auto here = tasks_.begin() + static_cast<int64_t>(number);
        const auto first = std::find_if(std::make_reverse_iterator(here), tasks_.rend(), ends_row).base();
        const auto last = std::find_if(here, tasks_.end(), ends_row);
        const auto failures = std::ranges::count(first, last, std::optional(Status::system_failure), &Task::status);
        if (failures < most_failures_in_a_row) return;
        throw Error(Fault::system,
                    fmt::format("stopped, as {} meshes in a row failed through no fault of theirs; remove "
                                "the cause, then resume with --skip-existing",
                                failures));
    }

    const BatchJob& batch_;
    const OutFolder& folder_;
    Resources resources_;
    const ResultListener& listener_;
    const int64_t samples_ = expected_samples(batch_.placement);

    std::vector<Task> tasks_;
    std::atomic<size_t> next_ = 0;
    std::atomic<bool> is_round_over_ = false;

    std::mutex mutex_;  ///< Guards what follows, the choice of device, the listener and the outcome of each task.
    int64_t unfinished_ = 0;
    double baked_ = 0, skipped_ = 0;
    std::string untold_gpu_failure_;  ///< Why the GPU did not start. The next mesh that is baked tells it.
    std::exception_ptr stop_;
};

}  // namespace

void check_batch(const BatchJob& batch, const std::vector<BatchItem>& items, const Resources& resources) {
    check_job(batch.job_for({"", "*"}));
    refuse_name_clashes(batch, items);
    tbb::parallel_for_each(resources.devices, [&](DeviceChoice device) {
        if (device.kind == DeviceKind::cuda) start_gpu(resources, device);
    });
}

void run_batch(const BatchJob& batch, const std::vector<BatchItem>& items, const OutFolder& folder,
               const Resources& resources, const ResultListener& listener) {
    BatchRun(batch, folder, resources, listener).run(items);
}

}  // namespace sdfgrid
