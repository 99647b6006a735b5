#include "compiler/driver/cuda_compiler.h"

#include "compiler/driver/clang_arguments.h"
#include "compiler/driver/error.h"
#include "compiler/driver/execution_spaces.h"
#include "compiler/driver/host_support.h"
#include "compiler/driver/listing.h"
#include "compiler/driver/managed.h"
#include "compiler/driver/registration.h"
#include "compiler/driver/rtc.h"
#include "compiler/driver/system.h"
#include "compiler/driver/toolkit.h"
#include "compiler/ptx/module/module_reader.h"
#include "compiler/ptx/text/check.h"
#include "image/text_form.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Bitcode/BitcodeWriter.h>
#include <llvm/Demangle/Demangle.h>
#include <llvm/IR/Module.h>
#include <llvm/Linker/Linker.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/xxhash.h>

namespace culantro::driver {
namespace {

bool wantsObject(const Options& options) { return options.phase <= Phase::Compile; }

/// The same for the same build, and different for each compilation in one program.
std::string identify(const Options& options, const std::string& source, const Words& arguments) {
  llvm::SmallString<256> path(source);
  std::ignore = llvm::sys::fs::make_absolute(path);
  const std::string all =
      path.str().str() + options.output + joinWords(arguments) + readFile(source);
  return llvm::utohexstr(llvm::xxh3_64bits(all), true, 16);
}

/// Translates a complete module, and returns it in the shape that the phase asks for.
std::string translateModule(llvm::Module& module, const Options& options,
                            const TranslateOptions& translation,
                            const std::function<void(image::Image&)>& complete = {}) {
  if (options.phase == Phase::PrintInput) {
    std::string text;
    llvm::raw_string_ostream(text) << module;
    return text;
  }
  llvm::Expected<image::Image> image = translate(module, translation);
  if (!image) {
    llvm::errs() << llvm::StringRef(llvm::toString(image.takeError())).rtrim() << "\n";
    throw Failed{};
  }
  if (complete) complete(*image);
  if (options.phase == Phase::PrintSource) return listSource(*image, options.listing);
  const std::string bytes = image::encode(*image);
  return options.phase == Phase::Ptx ? image::toText(bytes) : bytes;
}

/// Where the code stands alone, no host side says which static variables it uses, and a program may
/// ask the module for any at file scope, by its plain name.
void exposeStaticVariables(Unit& unit) {
  for (const SharedSymbol& symbol : unit.symbols) {
    auto* variable = llvm::dyn_cast<llvm::GlobalVariable>(symbol.value);
    if (!variable || symbol.kind == SharedSymbol::Managed) continue;
    const bool isConst = symbol.kind == SharedSymbol::Variable && variable->isConstant();
    if (isConst || !variable->getName().starts_with("_ZL")) continue;
    variable->setName(llvm::demangle(variable->getName()));
    variable->setConstant(false);
    variable->setExternallyInitialized(true);
  }
}

/// The image, or the bitcode if `id` says that the code is relocatable.
Compiled compileDeviceSide(const Options& options, const std::string& source,
                           const Words& arguments, const std::string& id) {
  llvm::LLVMContext context;
  Unit unit = parse(arguments, source, context);
  dropAnnotations(*unit.module);
  if (options.isRtc()) writeFile(options.rtcReport, takeRtcReport(unit));
  checkDeviceSide(unit, options);
  if (id.empty())
    defineExternVariables(unit, options);
  else
    qualifyFileLocalSymbols(unit, id);
  if (id.empty() && options.phase >= Phase::Ptx && options.phase <= Phase::Fatbin)
    exposeStaticVariables(unit);
  redirectManagedOnDevice(unit);
  applyFloatOptions(*unit.module, options.floats());
  if (id.empty())
    return {translateModule(*unit.module, options, options.translation), std::move(unit.files)};

  std::string bitcode;
  llvm::raw_string_ostream stream(bitcode);
  llvm::WriteBitcodeToFile(*unit.module, stream);
  return {bitcode, std::move(unit.files)};
}

/// Compiles and adds the functions that a PTX module's texture and surface instructions call.
void linkTextureFunctions(llvm::Module& module, const Options& options) {
  std::string lines;
  for (const llvm::Function& function : module) {
    llvm::StringRef name = function.getName();
    if (!function.isDeclaration() || !name.consume_front("__culantro_ptx_")) continue;
    const auto [kind, arguments] = name.split('_');
    lines += "PTX_" + kind.str() + "(" + llvm::join(llvm::split(arguments, '_'), ",") + ")\n";
  }
  if (lines.empty()) return;
  const std::string source = temporaryFile("textures.cu");
  writeFile(source, readFile(toolkitDirectory() + "/share/culantro/ptx_textures.cuh") + lines);
  Unit unit = parse(ClangArguments(options).device(), source, module.getContext());
  dropAnnotations(*unit.module);
  module.setDataLayout(unit.module->getDataLayout());
  if (llvm::Linker::linkModules(module, std::move(unit.module), llvm::Linker::LinkOnlyNeeded))
    throw Failed{};
}

void append(std::vector<Dependency>& files, const std::vector<Dependency>& more) {
  files.insert(files.end(), more.begin(), more.end());
}

} // namespace

Compiled compileCuda(const Options& options, const std::string& source) {
  const ClangArguments arguments(options);
  if (options.phase == Phase::Dependencies) {
    Compiled compiled{"", findDependencies(arguments.device(), source)};
    append(compiled.files, findDependencies(arguments.host(), source));
    return compiled;
  }
  if (options.phase == Phase::Preprocess) return {preprocess(arguments.device(), source)};

  const bool needsObject = wantsObject(options) || options.onlyDeviceLink;
  const bool relocatable = options.relocatable && (needsObject || options.isRtc());
  const std::string id = relocatable ? identify(options, source, arguments.host()) : "";
  Compiled compiled = compileDeviceSide(options, source, arguments.device(), id);
  if (relocatable && !needsObject)
    compiled.bytes = recordOf({id, options.translation.architecture, compiled.bytes});
  if (!needsObject) return compiled;

  llvm::LLVMContext context;
  Unit host = parse(arguments.host(), source, context);
  dropAnnotations(*host.module);
  stubDeviceFunctions(host);
  if (relocatable) {
    qualifyFileLocalSymbols(host, id);
    registerRelocatable(host, id);
    embedRelocatableCode(*host.module, {id, options.translation.architecture, compiled.bytes});
  } else {
    defineExternVariables(host, options);
    registerWholeProgram(host, compiled.bytes);
  }
  addHostSupport(*host.module);
  compiled.bytes = emitObject(host);
  append(compiled.files, host.files);
  return compiled;
}

Compiled compilePtx(const Options& options, const std::string& source) {
  const std::string text = readFile(source);
  // The runtime has no file to name.
  const std::string name = options.ptxIsExcerpt ? "PTX" : source;
  try {
    ptx::Program program(text, options.ptxIsExcerpt ? ptx::Dialect::Excerpt : ptx::Dialect::Module);
    ptx::checkBodies(program);
    llvm::LLVMContext context;
    llvm::Module module(name, context);
    const bool flushes = ptx::readKernels(program, module);
    linkTextureFunctions(module, options);
    applyFloatOptions(module, {.flushDenormals = flushes});
    TranslateOptions translation = options.translation;
    translation.architecture = program.architecture();
    return {translateModule(module, options, translation, [&](image::Image& image) {
      if (!options.ptxIsExcerpt) program.describeVariables(image);
    })};
  } catch (const ptx::Refusal& refusal) {
    llvm::errs() << refusal.describe(name) << "\n";
    throw Failed{};
  }
}

std::string linkDevice(const Options& options, const std::vector<RelocatableCode>& parts) {
  llvm::LLVMContext context;
  std::string image;
  Words ids;
  if (!parts.empty()) {
    TranslateOptions translation = options.translation;
    translation.architecture = 0;
    for (const RelocatableCode& part : parts) {
      translation.architecture = std::max(translation.architecture, part.architecture);
      ids.push_back(part.id);
    }
    image = translateModule(*linkDeviceCode(parts, context), options, translation);
  }
  if (!wantsObject(options)) return image;

  Unit object = parse(ClangArguments::generated(), "/dev/null", context);
  if (!parts.empty()) registerLinked(*object.module, image, ids);
  return emitObject(object);
}

} // namespace culantro::driver
