// Where Clang 19 to 22 differ. LLVM's differences are in compiler/llvm_versions.h.
#pragma once

#include <clang/AST/Attr.h>
#include <clang/Basic/DiagnosticSema.h>
#include <clang/CodeGen/BackendUtil.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/Utils.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/Module.h>

#if LLVM_VERSION_MAJOR >= 22
#include <clang/Driver/CreateInvocationFromArgs.h>
#include <clang/Options/Options.h>
#else
#include <clang/Driver/Options.h>
#endif

namespace culantro::driver {

#if LLVM_VERSION_MAJOR >= 22
namespace clang_options = clang;
#else
namespace clang_options = clang::driver;
#endif

inline std::shared_ptr<clang::CompilerInstance>
makeCompilerInstance(std::shared_ptr<clang::CompilerInvocation> invocation,
                     llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> files) {
#if LLVM_VERSION_MAJOR >= 21
  auto compiler = std::make_shared<clang::CompilerInstance>(std::move(invocation));
#else
  auto compiler = std::make_shared<clang::CompilerInstance>();
  compiler->setInvocation(std::move(invocation));
#endif
#if LLVM_VERSION_MAJOR >= 22
  compiler->createVirtualFileSystem(std::move(files));
#else
  compiler->createFileManager(std::move(files));
#endif
#if LLVM_VERSION_MAJOR == 20 || LLVM_VERSION_MAJOR == 21
  compiler->createDiagnostics(*llvm::vfs::getRealFileSystem());
#else
  compiler->createDiagnostics();
#endif
  return compiler;
}

inline void runBackend(clang::CompilerInstance& compiler, llvm::Module& module,
                       std::unique_ptr<llvm::raw_pwrite_stream> object) {
  const std::string layout = module.getDataLayoutStr();
#if LLVM_VERSION_MAJOR >= 20
  clang::emitBackendOutput(compiler, compiler.getCodeGenOpts(), layout, &module,
                           clang::Backend_EmitObj, llvm::vfs::getRealFileSystem(),
                           std::move(object));
#else
  clang::EmitBackendOutput(compiler.getDiagnostics(), compiler.getHeaderSearchOpts(),
                           compiler.getCodeGenOpts(), compiler.getTargetOpts(),
                           compiler.getLangOpts(), layout, &module, clang::Backend_EmitObj,
                           llvm::vfs::getRealFileSystem(), std::move(object));
#endif
}

/// Whether Clang is refusing a launch in device code. Clang 22 leaves that to us under -rdc.
inline bool refusesLaunchFromDevice(const clang::Diagnostic& diagnostic) {
#if LLVM_VERSION_MAJOR >= 22
  return diagnostic.getID() == clang::diag::err_cuda_device_kernel_launch_require_rdc;
#else
  return diagnostic.getID() == clang::diag::err_ref_bad_target &&
         diagnostic.getArgKind(2) == clang::DiagnosticsEngine::ak_nameddecl &&
         reinterpret_cast<const clang::NamedDecl*>(diagnostic.getRawArg(2))
             ->hasAttr<clang::CUDAGlobalAttr>();
#endif
}

/// Before Clang 21, kernels and launch bounds are metadata. This restates them as calling
/// conventions and attributes.
inline void upgradeAnnotations(llvm::Module& module) {
  llvm::NamedMDNode* annotations = module.getNamedMetadata("nvvm.annotations");
  if (!annotations) return;
  for (const llvm::MDNode* node : annotations->operands()) {
    auto* function = llvm::mdconst::dyn_extract_or_null<llvm::Function>(node->getOperand(0));
    for (unsigned at = 1; function && at + 1 < node->getNumOperands(); at += 2) {
      const llvm::StringRef key = llvm::cast<llvm::MDString>(node->getOperand(at))->getString();
      const auto* value = llvm::mdconst::dyn_extract<llvm::ConstantInt>(node->getOperand(at + 1));
      if (key == "kernel") function->setCallingConv(llvm::CallingConv::PTX_Kernel);
      if (key == "maxntidx" || key == "minctasm")
        function->addFnAttr(key == "maxntidx" ? "nvvm.maxntid" : "nvvm.minctasm",
                            std::to_string(value->getZExtValue()));
    }
  }
  module.eraseNamedMetadata(annotations);
}

/// Before Clang 21, atomicInc and atomicDec are intrinsics.
inline void upgradeAtomics(llvm::Module& module) {
  for (llvm::Function& function : module) {
    llvm::StringRef name = function.getName();
    if (!name.consume_front("llvm.nvvm.atomic.load.")) continue;
    for (llvm::User* user : llvm::make_early_inc_range(function.users())) {
      auto* call = llvm::cast<llvm::CallInst>(user);
      call->replaceAllUsesWith(llvm::IRBuilder<>(call).CreateAtomicRMW(
          name.starts_with("inc") ? llvm::AtomicRMWInst::UIncWrap : llvm::AtomicRMWInst::UDecWrap,
          call->getArgOperand(0), call->getArgOperand(1), llvm::MaybeAlign(),
          llvm::AtomicOrdering::SequentiallyConsistent));
      call->eraseFromParent();
    }
  }
}

/// Makes an older Clang's device code look like the newest's, which is all that the passes know.
inline void upgradeDeviceCode(llvm::Module& module) {
  upgradeAnnotations(module);
  upgradeAtomics(module);
}

} // namespace culantro::driver
