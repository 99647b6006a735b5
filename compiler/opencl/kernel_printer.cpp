#include "compiler/opencl/kernel_printer.h"

#include "compiler/opencl/instruction_printer.h"
#include "compiler/opencl/statements.h"
#include "compiler/opencl/structure.h"
#include "compiler/passes/support.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FormatVariadic.h>

#include <map>

using namespace llvm;

namespace culantro::opencl {
namespace {

using image::ArgumentKind;
using image::FormKind;

/// The prelude's first_row() counts on this much room on each side of the rows.
constexpr uint32_t kRowMarginBytes = 128;
/// All that one thread's registers can hold.
constexpr uint64_t kRegisterBytes = 1024;

StringRef formName(FormKind kind) {
  switch (kind) {
  case FormKind::Native: return "native";
  case FormKind::Lockstep: return "lockstep";
  case FormKind::Resumable: return "resumable";
  default: return "plain";
  }
}

StringRef pointerMacro(const Instruction& marker, const KernelArgument& argument) {
  if (argument.isRestrict) return "RESTRICT_POINTER";
  return marker.hasMetadata(kMayBeRestrictMetadata) ? "MAYBE_RESTRICT_POINTER" : "POINTER";
}

image::PointerUse useOf(const Instruction& marker) {
  using enum image::PointerUse;
  if (marker.hasMetadata(kWrittenMetadata)) return Written;
  return marker.hasMetadata(kOnlyReadMetadata) ? OnlyRead : Unstated;
}

class KernelPrinter {
public:
  KernelPrinter(Function& kernel, image::Form& form)
      : kernel_(kernel), form_(form), body_(names_) {}

  std::string print(StringRef title) {
    declareArguments();
    declareArrays();
    declareExchange();
    declareBlockCounter();
    // The optional arguments start with a comma, so something must come before them.
    if (parameters_.empty()) addParameter({ArgumentKind::DynamicSharedBytes}, "uint unused");
    std::string parameters = join(parameters_, ",\n    ");
    if (usesSlabs_) {
      form_.arguments.push_back({ArgumentKind::SlabTable});
      parameters += " SLAB_PARAMETERS";
    }
    const bool readsGrid = any_of(instructions(kernel_), [](const Instruction& instruction) {
      return builtinName(&instruction).starts_with("grid_size");
    });
    form_.arguments.push_back({.kind = ArgumentKind::Geometry, .specialisable = readsGrid});
    printControlFlow(kernel_, body_);

    const std::string form = formName(form_.kind).upper();
    return formatv("// {0}\n// The {1} form: {2}.\n{3}{4} entry(\n    {5} GEOMETRY_PARAMETER) {{\n"
                   "{6}  BEGIN_{7}\n{8}{9}  END_{7}\n}\n",
                   title, formName(form_.kind), form_.reason, types_,
                   form_.kind == FormKind::Native ? "NATIVE_KERNEL" : "KERNEL", parameters,
                   declarations_, form, perThread_, body_.render());
  }

private:
  void addParameter(const image::Argument& source, std::string text) {
    form_.arguments.push_back(source);
    parameters_.push_back(std::move(text));
  }

  /// Lets a build say what it knows of the argument that was added last.
  void offerToSpecialise(StringRef macro, StringRef name) {
    form_.arguments.back().specialisable = 1;
    declarations_ += formatv("  {0}({1}, {2});\n", macro, form_.arguments.size() - 1, name);
  }

  /// Returns the expression for the argument.
  std::string declareArgument(const Instruction& marker, const KernelArgument& argument) {
    const image::Argument& source = argument.source;
    if (source.kind == ArgumentKind::SlabTable) {
      usesSlabs_ = true;
      return "0";
    }
    if (source.kind == ArgumentKind::Shared) return sharedArena();
    std::string name = names_.fresh(marker.getName());
    if (source.kind == ArgumentKind::Pointer || source.kind == ArgumentKind::Variables) {
      addParameter(source, formatv("{0}({1})", pointerMacro(marker, argument), name));
      form_.arguments.back().use = useOf(marker);
      declarations_ += formatv("  BIND_POINTER({0});\n", name);
      if (argument.isRestrict) form_.usesRestrict = 1;
      // To NVIDIA's compiler that lets the pointer escape, and its loads leave the read-only cache.
      if (!argument.isRestrict) offerToSpecialise("ASSUME_ALIGNMENT", name);
    } else if (source.kind == ArgumentKind::ParameterBlock) {
      addParameter(source, formatv("__global char* restrict {0}, uint {0}_offset", name));
      declarations_ += formatv("  {0} += {0}_offset;\n", name);
    } else if (source.kind == ArgumentKind::Value && marker.getType()->isPointerTy()) {
      // As wide as the size allows, since the runtime passes exactly that many bytes.
      const uint32_t width = MinAlign(source.size, 8);
      types_ += formatv("typedef struct {{ {0} words[{1}]; } {2}_type;\n",
                        typeName(IntegerType::get(kernel_.getContext(), width * 8)),
                        source.size / width, name);
      addParameter(source, formatv("{0}_type {0}_bytes", name));
      declarations_ += formatv("  char* {0} = (char*)&{0}_bytes;\n", name);
    } else {
      addParameter(source, typeName(marker.getType()) + " " + name);
      if (marker.hasMetadata(kSpecialisableMetadata)) offerToSpecialise("MAY_BE_KNOWN", name);
    }
    return name;
  }

  void declareArguments() {
    // In the order of the CUDA parameters, then the hidden ones.
    using Key = std::tuple<bool, uint32_t, ArgumentKind, uint32_t, bool, std::string>;
    std::map<Key, SmallVector<const Instruction*>> markers;
    for (const Instruction& instruction : instructions(kernel_))
      if (const auto argument = asKernelArgument(&instruction)) {
        const image::Argument& source = argument->source;
        markers[{source.size == 0, source.offset, source.kind, source.size, argument->isRestrict,
                 typeName(instruction.getType())}]
            .push_back(&instruction);
      }
    for (const auto& [key, alike] : markers) {
      const std::string text = declareArgument(*alike.front(), *asKernelArgument(alike.front()));
      for (const Instruction* marker : alike) body_.bind(marker, text);
    }
  }

  std::string sharedArena() {
    if (!std::exchange(usesShared_, true)) {
      addParameter({ArgumentKind::Shared}, "SHARED_PARAMETER");
      declarations_ += "  BIND_SHARED;\n";
    }
    return "shared";
  }

  /// Each array fills whole 8-byte words: Mesa 22 packs them, and its wide accesses then overlap.
  /// What may go round the scheduler's loop in registers starts as 0: NVIDIA's assembler can give
  /// one register to two values that are each set in one case of the switch and nowhere else.
  void declarePrivate(const AllocaInst& array) {
    const std::string name = names_.fresh(array.getName());
    if (isSpill(array)) {
      declarations_ +=
          formatv("  {0} {1}[SLOTS({0})] = {{0};\n", typeName(array.getAllocatedType()), name);
      body_.bind(&array, name + "[slot]");
      return;
    }
    const uint64_t alignment = array.getAlign().value();
    const std::string size = utostr(alignTo(alignTo(fixedBytes(array), alignment), 8)) +
                             (array.hasMetadata(kStackMetadata) ? " + stack_bytes()" : "");
    const bool perThread = form_.kind == FormKind::Resumable;
    const bool isCleared =
        perThread && fixedBytes(array) <= kRegisterBytes && !array.hasMetadata(kStackMetadata);
    declarations_ +=
        formatv("  char {0}{1}[{2}] ALIGNED({3}){4};\n", name,
                perThread ? "[THREADS_PER_ITEM]" : "", size, alignment, isCleared ? " = {0}" : "");
    body_.bind(&array, perThread ? name + "[slot]" : name);
  }

  void declareArrays() {
    for (const Instruction& instruction : instructions(kernel_)) {
      if (const auto* array = dyn_cast<AllocaInst>(&instruction)) declarePrivate(*array);
      const std::optional<SharedArray> array = asSharedArray(&instruction);
      if (!array) continue;
      sharedArena();
      const std::string name = names_.fresh(instruction.getName());
      declarations_ += formatv("  SHARED_ARRAY({0}, {1}, {2}, {3});\n", name, array->size,
                               array->alignment, array->offset);
      body_.bind(&instruction, name);
    }
  }

  void declareExchange() {
    bool counts = false;
    bool shuffles = false;
    bool hasLadder = false;
    for (const Instruction& instruction : instructions(kernel_)) {
      const StringRef name = builtinName(&instruction);
      if (name == "sync_block" || name.starts_with("lockstep_")) ++form_.barrierCount;
      if (name == "lockstep_ladder") ++form_.barrierCount;
      hasLadder |= name.ends_with("_ladder");
      if (name == "lockstep_any" || name.ends_with("_sync_count"))
        counts = true;
      else if (name.starts_with("lockstep_"))
        shuffles = true;
    }
    const bool schedules = form_.kind == FormKind::Resumable;
    if (!counts && !shuffles && !schedules) return;
    addParameter({ArgumentKind::Exchange}, "__local uint4* exchange");
    form_.exchangeFixedBytes = 16;
    if (shuffles) {
      form_.exchangeFixedBytes += 2 * kRowMarginBytes;
      form_.exchangeBytesPerThread = hasLadder ? 9 : 8;
    }
    if (schedules) form_.exchangeBytesPerThread = hasLadder ? 17 : 13;
    if (schedules && hasLadder) form_.exchangeFixedBytes += kRowMarginBytes;
    if (shuffles) perThread_ += "  OPEN_ROWS;\n";
    if (counts) perThread_ += "  OPEN_COUNTERS;\n";
  }

  void declareBlockCounter() {
    if (!kernel_.hasFnAttribute(kOrderedBlocksAttribute)) return;
    addParameter({ArgumentKind::BlockCounter}, "__global char* block_counter");
    declarations_ += "  NUMBER_GROUPS_AS_THEY_START(block_counter);\n";
  }

  Function& kernel_;
  image::Form& form_;
  Names names_;
  Statements body_;
  std::vector<std::string> parameters_;
  std::string types_;
  std::string declarations_;
  std::string perThread_;
  bool usesSlabs_ = false;
  bool usesShared_ = false;
};

} // namespace

Expected<std::string> printKernel(Function& kernel, StringRef title, image::Form& form) {
  for (const Instruction& instruction : instructions(kernel))
    if (Error error = checkPrintable(instruction)) return error;
  return KernelPrinter(kernel, form).print(title);
}

} // namespace culantro::opencl
