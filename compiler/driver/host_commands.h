// The command lines of the programs that we run: the host compiler and the archiver.
#pragma once

#include "compiler/driver/options.h"

namespace culantro::driver {

/// The C++ compiler that -ccbin names, or g++.
std::string hostCompiler(const Options& options);

/// -D flags for what every source sees under nvcc, CUDA or not.
Words toolkitMacros();

/// Takes a C or C++ source to the phase that was asked for. `output` may be "-".
Words hostCompileCommand(const Options& options, const Input& source, const std::string& output);

/// `inputs` holds only binaries and linker flags.
Words linkCommand(const Options& options, const std::vector<Input>& inputs,
                  const std::string& output);
Words archiveCommand(const Options& options, const std::vector<Input>& inputs,
                     const std::string& output);

/// The static libraries among those that -l names.
Words findStaticLibraries(const Options& options);

} // namespace culantro::driver
