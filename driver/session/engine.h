// Joins the middle end to a back end: which executor compiles, what is timed, and what `save_graphs` writes.
#pragma once

#include <string>

#include "driver/options.h"
#include "middle/ir/executor.h"
#include "middle/pipeline/pipeline.h"

namespace msc::driver {

// Applies the flags to every layer. Call it once, before anything is compiled.
void start_engine(const EngineOptions& options);

ir::Executor& executor();

// For the target that the flags or the program ask for, whether or not this machine has it.
pipeline::Options pipeline_options();

// What the program asks for through mindspore's context.
void request_device(const std::string& device_target);
void set_saves_graphs(bool saves);
void set_graphs_folder(std::string folder);

// Whether --device, or else the program's last request, names the GPU.
bool targets_cuda();

// Refuses --device cuda where nothing can run on it.
void require_device(const EngineOptions& options);

// For --time, on stderr.
void report_times();

}  // namespace msc::driver
