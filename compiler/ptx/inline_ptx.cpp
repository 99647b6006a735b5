// An asm statement's operands become the PTX registers %0, %1 and so on, and its immediates become
// text. The statement is then parsed and lowered in place of the call:
//
//   %r = call i32 asm "add.u32 $0, $1, $2;", "=r,r,n"(i32 %x, i32 4)   ->   %r = add i32 %x, 4
//
// Every register is a stack slot until the whole function is done, and is then promoted to SSA.
#include "compiler/ptx/inline_ptx.h"

#include "compiler/ptx/body.h"
#include "compiler/ptx/text/parser.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InlineAsm.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Module.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/Local.h>

namespace culantro::ptx {
namespace {

std::optional<Type> registerType(llvm::StringRef constraint) {
  if (constraint == "b") return kPredicate;
  if (constraint == "c") return kU8;
  if (constraint == "h") return kU16;
  if (constraint == "r") return kU32;
  if (constraint == "l" || constraint == "N") return kU64;
  if (constraint == "f") return kF32;
  if (constraint == "d") return kF64;
  return std::nullopt;
}

/// Replaces LLVM's escapes: `$1` and `${1:modifier}` for operands, `$$` and the like for
/// characters.
std::string substitute(llvm::StringRef text, const std::vector<std::string>& operands) {
  std::string result;
  while (true) {
    const size_t dollar = text.find('$');
    result += text.take_front(dollar);
    if (dollar == llvm::StringRef::npos) return result;
    text = text.drop_front(dollar + 1);
    size_t index = 0;
    if (text.consume_front("{:uid}")) {
      // Labels are private to their statement anyway.
      result += '0';
    } else if (const size_t escape = text.empty() ? 0 : llvm::StringRef("$(|)").find(text.front());
               escape != llvm::StringRef::npos) {
      result += llvm::StringRef("${|}")[escape];
      text = text.substr(1);
    } else {
      const bool braced = text.consume_front("{");
      if (text.consumeInteger(10, index) || index >= operands.size())
        throw Refusal("reference to an operand that does not exist");
      result += operands[index];
      if (braced) text = text.split('}').second;
    }
  }
}

/// Lowers one asm statement.
class AsmLowering {
public:
  AsmLowering(Body& body, llvm::CallBase& call)
      : body_(body), builder_(body.builder()), ir_(builder_.ir()), call_(call) {}

  void run() {
    if (!llvm::isa<llvm::CallInst>(call_)) throw Refusal("asm goto is not supported");
    const auto* assembly = llvm::cast<llvm::InlineAsm>(call_.getCalledOperand());
    llvm::BasicBlock* before = call_.getParent();
    llvm::BasicBlock* after = before->splitBasicBlock(&call_);
    before->getTerminator()->eraseFromParent();
    ir_.SetInsertPoint(before);
    ir_.SetCurrentDebugLocation(call_.getDebugLoc());

    for (const llvm::InlineAsm::ConstraintInfo& constraint : assembly->ParseConstraints())
      bind(constraint);
    body_.setOperands(registers_);
    const std::vector<Statement> statements =
        parseStatements(substitute(assembly->getAsmString(), spellings_));
    body_.lower(statements);
    if (statements.empty() && clobbersMemory_)
      ir_.CreateFence(llvm::AtomicOrdering::SequentiallyConsistent, llvm::SyncScope::SingleThread);

    if (!outputs_.empty()) replaceResults();
    call_.eraseFromParent();
    ir_.CreateBr(after);
    llvm::MergeBlockIntoPredecessor(after);
  }

private:
  void bind(const llvm::InlineAsm::ConstraintInfo& constraint) {
    const std::string code = constraint.Codes.empty() ? "" : constraint.Codes.front();
    if (constraint.Type == llvm::InlineAsm::isClobber) {
      clobbersMemory_ |= code == "{memory}";
      return;
    }
    spellings_.push_back("%" + std::to_string(spellings_.size()));
    if (constraint.Type == llvm::InlineAsm::isOutput && !constraint.isIndirect) {
      if (const std::optional<Type> type = registerType(code))
        outputs_.push_back(newRegister(*type).variable);
      else
        throw Refusal("unsupported constraint '=" + code + "'");
      return;
    }

    llvm::Value* argument = call_.getArgOperand(argumentsUsed_++);
    size_t tied = 0;
    if (constraint.isIndirect) {
      // A memory operand can only order accesses; PTX has no way to name it.
      clobbersMemory_ = true;
    } else if (code == "n" || code == "i" || code == "C") {
      spellings_.back() = immediate(argument, code);
    } else if (llvm::to_integer(code, tied, 10)) {
      spellings_.back() = spellings_.at(tied);
      initialise(registers_.at(spellings_.back()), argument);
    } else if (const std::optional<Type> type = registerType(code)) {
      initialise(newRegister(*type), argument);
    } else {
      throw Refusal("unsupported constraint '" + code + "'");
    }
  }

  Register& newRegister(Type type) {
    return registers_[spellings_.back()] = {builder_.variable(type)};
  }

  void initialise(Register& target, llvm::Value* argument) {
    const Value value(builder_, reinterpret(argument, builder_.irType(target.variable.type)),
                      target.variable.type);
    target.initialConstant = value.constant();
    builder_.write(target.variable, value);
  }

  static std::string immediate(const llvm::Value* argument, const std::string& code) {
    if (const auto* integer = llvm::dyn_cast<llvm::ConstantInt>(argument))
      return llvm::toString(integer->getValue(), 10, integer->getBitWidth() > 1);
    if (const auto* real = llvm::dyn_cast<llvm::ConstantFP>(argument)) {
      const llvm::APInt bits = real->getValueAPF().bitcastToAPInt();
      const std::string digits =
          llvm::utohexstr(bits.getZExtValue(), false, bits.getBitWidth() / 4);
      return (bits.getBitWidth() == 32 ? "0f" : "0d") + digits;
    }
    llvm::StringRef text;
    if (argument->getType()->isPointerTy() && llvm::getConstantStringInfo(argument, text))
      return text.str();
    throw Refusal("the operand for constraint '" + code + "' is not a constant");
  }

  /// Moves a C++ value's bits into a register, or back.
  llvm::Value* reinterpret(llvm::Value* value, llvm::Type* target) {
    if (value->getType() == target) return value;
    if (value->getType()->isAggregateType() || target->isAggregateType())
      throw Refusal("an operand is not a scalar");
    const llvm::DataLayout& layout = call_.getModule()->getDataLayout();
    const auto bitsOf = [&](llvm::Type* type) {
      return ir_.getIntNTy(layout.getTypeSizeInBits(type));
    };
    llvm::Value* bits = ir_.CreateBitOrPointerCast(value, bitsOf(value->getType()));
    return ir_.CreateBitOrPointerCast(ir_.CreateZExtOrTrunc(bits, bitsOf(target)), target);
  }

  llvm::Value* output(size_t index, llvm::Type* type) {
    return reinterpret(builder_.read(outputs_[index]).ir(), type);
  }

  void replaceResults() {
    auto* record = llvm::dyn_cast<llvm::StructType>(call_.getType());
    if (record == nullptr) {
      call_.replaceAllUsesWith(output(0, call_.getType()));
      return;
    }
    llvm::Value* results = llvm::PoisonValue::get(record);
    for (unsigned i = 0; i < outputs_.size(); ++i)
      results = ir_.CreateInsertValue(results, output(i, record->getElementType(i)), i);
    call_.replaceAllUsesWith(results);
  }

  Body& body_;
  Builder& builder_;
  llvm::IRBuilderBase& ir_;
  llvm::CallBase& call_;
  /// What stands for each operand in the PTX text.
  std::vector<std::string> spellings_;
  std::map<std::string, Register> registers_;
  std::vector<Variable> outputs_;
  unsigned argumentsUsed_ = 0;
  bool clobbersMemory_ = false;
};

class Diagnostics {
public:
  void add(const llvm::Function& function, const llvm::DILocation* location,
           llvm::StringRef message) {
    std::string line = function.getParent()->getSourceFileName();
    if (location != nullptr)
      line = location->getFilename().str() + ":" + std::to_string(location->getLine()) + ":" +
             std::to_string(location->getColumn());
    line += ": error: inline PTX: " + message.str();
    // Inlining copies statements.
    if (!llvm::is_contained(lines_, line)) lines_.push_back(line);
  }

  [[nodiscard]] llvm::Error result() const {
    if (lines_.empty()) return llvm::Error::success();
    return llvm::createStringError(llvm::inconvertibleErrorCode(), llvm::join(lines_, "\n"));
  }

private:
  std::vector<std::string> lines_;
};

/// A pointer that only passed through a register is still that pointer, in its address space.
void recoverPointers(llvm::Function& function) {
  llvm::SmallVector<llvm::WeakTrackingVH> replaced;
  for (llvm::Instruction& instruction : llvm::instructions(function)) {
    if (!llvm::isa<llvm::IntToPtrInst>(instruction)) continue;
    auto* address = llvm::dyn_cast<llvm::PtrToIntOperator>(instruction.getOperand(0));
    if (address == nullptr || !address->getType()->isIntegerTy(64) ||
        address->getPointerOperandType() != instruction.getType())
      continue;
    instruction.replaceAllUsesWith(address->getPointerOperand());
    replaced.emplace_back(&instruction);
  }
  llvm::RecursivelyDeleteTriviallyDeadInstructionsPermissive(replaced);
}

void lowerFunction(llvm::Function& function, Diagnostics& diagnostics) {
  std::vector<llvm::CallBase*> calls;
  for (llvm::Instruction& instruction : llvm::instructions(function))
    if (auto* call = llvm::dyn_cast<llvm::CallBase>(&instruction); call && call->isInlineAsm())
      calls.push_back(call);
  if (calls.empty()) return;

  llvm::IRBuilder<> ir(function.getContext());
  Builder builder(ir);
  Body body(builder);
  bool refused = false;
  std::optional<const llvm::DILocation*> firstCarryRead;
  for (llvm::CallBase* call : calls) {
    const llvm::DILocation* location = call->getDebugLoc();
    try {
      AsmLowering(body, *call).run();
    } catch (const Refusal& refusal) {
      diagnostics.add(function, location, refusal.what());
      refused = true;
    }
    if (!firstCarryRead && body.readsUnwrittenCarry()) firstCarryRead = location;
  }
  if (refused) return;
  if (firstCarryRead && body.readsUnwrittenCarry())
    diagnostics.add(function, *firstCarryRead, "the carry flag is never set in this function");

  // An asm statement without a memory clobber claims to touch no memory, though it may.
  function.removeFnAttr(llvm::Attribute::Memory);
  builder.promoteVariables(function);
  recoverPointers(function);
}

} // namespace

llvm::Error lowerInlinePtx(llvm::Module& module) {
  Diagnostics diagnostics;
  for (llvm::Function& function : module) lowerFunction(function, diagnostics);
  return diagnostics.result();
}

} // namespace culantro::ptx
