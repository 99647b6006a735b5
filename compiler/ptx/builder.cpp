#include "compiler/ptx/builder.h"

#include "compiler/passes/support.h"

#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/Module.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/PromoteMemToReg.h>

namespace culantro::ptx {
namespace {

using Opcode = llvm::Instruction::BinaryOps;
using Predicate = llvm::CmpInst::Predicate;

bool isFloat(Type type) { return type.kind == Type::Kind::Float; }

template <typename Choice>
Choice byType(Type type, Choice ifUnsigned, Choice ifSigned, Choice ifFloat) {
  if (isFloat(type)) return ifFloat;
  return type.isSigned() ? ifSigned : ifUnsigned;
}

Value binary(const Value& a, const Term& b, Opcode opcode) {
  return {a.builder(), a.builder().ir().CreateBinOp(opcode, a.ir(), b.like(a).ir()), a.type()};
}

Value compare(const Value& a, const Term& b, Predicate ifUnsigned, Predicate ifSigned,
              Predicate ifFloat) {
  const Predicate predicate = byType(a.type(), ifUnsigned, ifSigned, ifFloat);
  return {a.builder(), a.builder().ir().CreateCmp(predicate, a.ir(), b.like(a).ir()), kPredicate};
}

std::vector<llvm::Value*> irOf(const Values& values) {
  std::vector<llvm::Value*> result;
  result.reserve(values.size());
  for (const Value& value : values) result.push_back(value.ir());
  return result;
}

llvm::CallInst* callNamed(llvm::IRBuilderBase& ir, const llvm::Twine& name, llvm::Type* result,
                          llvm::ArrayRef<llvm::Value*> arguments) {
  std::vector<llvm::Type*> parameters;
  for (const llvm::Value* argument : arguments) parameters.push_back(argument->getType());
  llvm::Module& module = *ir.GetInsertBlock()->getModule();
  auto* type = llvm::FunctionType::get(result, parameters, false);
  return ir.CreateCall(module.getOrInsertFunction(name.str(), type), arguments);
}

enum class Effects : uint8_t { None, Any };

llvm::CallInst* callBuiltin(llvm::IRBuilderBase& ir, std::string_view name, llvm::Type* result,
                            llvm::ArrayRef<llvm::Value*> arguments, Effects effects) {
  llvm::CallInst* call = callNamed(ir, "__culantro_" + llvm::Twine(name), result, arguments);
  auto* callee = llvm::cast<llvm::Function>(call->getCalledOperand());
  callee->setDoesNotThrow();
  if (effects == Effects::None) {
    callee->setDoesNotAccessMemory();
    callee->setWillReturn();
  } else {
    callee->setConvergent();
  }
  return call;
}

llvm::BasicBlock* newBlock(llvm::IRBuilderBase& ir, const char* name) {
  llvm::BasicBlock* current = ir.GetInsertBlock();
  return llvm::BasicBlock::Create(ir.getContext(), name, current->getParent(),
                                  current->getNextNode());
}

llvm::AtomicRMWInst::BinOp irOperation(AtomicOperation operation, Type type) {
  using Rmw = llvm::AtomicRMWInst;
  switch (operation) {
  case AtomicOperation::Add: return byType(type, Rmw::Add, Rmw::Add, Rmw::FAdd);
  case AtomicOperation::And: return Rmw::And;
  case AtomicOperation::Or: return Rmw::Or;
  case AtomicOperation::Xor: return Rmw::Xor;
  case AtomicOperation::Min: return byType(type, Rmw::UMin, Rmw::Min, Rmw::FMin);
  case AtomicOperation::Max: return byType(type, Rmw::UMax, Rmw::Max, Rmw::FMax);
  case AtomicOperation::Increment: return Rmw::UIncWrap;
  case AtomicOperation::Decrement: return Rmw::UDecWrap;
  case AtomicOperation::Exchange: break;
  }
  return Rmw::Xchg;
}

} // namespace

std::optional<uint64_t> Value::constant() const {
  if (const auto* integer = llvm::dyn_cast<llvm::ConstantInt>(ir_)) return integer->getZExtValue();
  return std::nullopt;
}

Value Value::as(Type type) const {
  return {*builder_, builder_->ir().CreateBitCast(ir_, builder_->irType(type)), type};
}

void Value::allowContraction() const {
  if (auto* operation = llvm::dyn_cast<llvm::BinaryOperator>(ir_))
    operation->setHasAllowContract(true);
}

Value Value::to(Type type) const {
  llvm::Type* target = builder_->irType(type);
  const auto opcode = llvm::CastInst::getCastOpcode(ir_, type_.isSigned(), target, type.isSigned());
  return {*builder_, builder_->ir().CreateCast(opcode, ir_, target), type};
}

Value Value::field(Type type, unsigned index) const {
  const Value shifted = index == 0 ? asUnsigned() : asUnsigned() >> (index * type.bits);
  return shifted.to(type.asUnsigned()).as(type);
}

Value Value::operator+(const Term& other) const {
  return binary(*this, other, isFloat(type_) ? Opcode::FAdd : Opcode::Add);
}
Value Value::operator-(const Term& other) const {
  return binary(*this, other, isFloat(type_) ? Opcode::FSub : Opcode::Sub);
}
Value Value::operator*(const Term& other) const {
  return binary(*this, other, isFloat(type_) ? Opcode::FMul : Opcode::Mul);
}
Value Value::operator/(const Term& other) const {
  return binary(*this, other, byType(type_, Opcode::UDiv, Opcode::SDiv, Opcode::FDiv));
}
Value Value::operator%(const Term& other) const {
  return binary(*this, other, byType(type_, Opcode::URem, Opcode::SRem, Opcode::FRem));
}
Value Value::operator&(const Term& other) const { return binary(*this, other, Opcode::And); }
Value Value::operator|(const Term& other) const { return binary(*this, other, Opcode::Or); }
Value Value::operator^(const Term& other) const { return binary(*this, other, Opcode::Xor); }
Value Value::operator<<(const Term& other) const { return binary(*this, other, Opcode::Shl); }
Value Value::operator>>(const Term& other) const {
  return binary(*this, other, type_.isSigned() ? Opcode::AShr : Opcode::LShr);
}
Value Value::operator-() const {
  llvm::IRBuilderBase& ir = builder_->ir();
  return {*builder_, isFloat(type_) ? ir.CreateFNeg(ir_) : ir.CreateNeg(ir_), type_};
}
Value Value::operator~() const { return *this ^ -1; }

Value Value::operator==(const Term& other) const {
  return compare(*this, other, Predicate::ICMP_EQ, Predicate::ICMP_EQ, Predicate::FCMP_OEQ);
}
Value Value::operator!=(const Term& other) const {
  return compare(*this, other, Predicate::ICMP_NE, Predicate::ICMP_NE, Predicate::FCMP_UNE);
}
Value Value::operator<(const Term& other) const {
  return compare(*this, other, Predicate::ICMP_ULT, Predicate::ICMP_SLT, Predicate::FCMP_OLT);
}
Value Value::operator<=(const Term& other) const {
  return compare(*this, other, Predicate::ICMP_ULE, Predicate::ICMP_SLE, Predicate::FCMP_OLE);
}
Value Value::operator>(const Term& other) const { return other.like(*this) < *this; }
Value Value::operator>=(const Term& other) const { return other.like(*this) <= *this; }

Value Term::like(const Value& model) const {
  if (value_.ir() != nullptr) return value_.to(model.type());
  if (isFloat(model.type()))
    return model.builder().real(model.type(), static_cast<double>(number_));
  return model.builder().constant(model.type(), number_);
}

Value select(const Value& condition, const Value& ifTrue, const Term& ifFalse) {
  Builder& builder = condition.builder();
  llvm::Value* other = ifFalse.like(ifTrue).ir();
  return {builder, builder.ir().CreateSelect(condition.ir(), ifTrue.ir(), other), ifTrue.type()};
}

Value min(const Value& a, const Term& b) {
  const Value other = b.like(a);
  return select(a < other, a, other);
}

Value max(const Value& a, const Term& b) {
  const Value other = b.like(a);
  return select(a > other, a, other);
}

Value clamp(const Value& value, const Term& lowest, const Term& highest) {
  return min(max(value, lowest), highest);
}

Value pack(const Values& fields) {
  const unsigned width = fields.front().type().bits;
  const Type whole = kU32.withBits(width * fields.size());
  Value result = fields.front().asUnsigned().to(whole);
  for (unsigned i = 1; i < fields.size(); ++i)
    result = result | (fields[i].asUnsigned().to(whole) << (i * width));
  return result;
}

Value intrinsic(std::string_view name, const Values& arguments) {
  const Type type = arguments.front().type();
  Builder& builder = arguments.front().builder();
  const std::string fullName =
      "llvm." + std::string(name) + (isFloat(type) ? ".f" : ".i") + std::to_string(type.bits);
  return {builder, callNamed(builder.ir(), fullName, builder.irType(type), irOf(arguments)), type};
}

Value pureCall(std::string_view name, Type result, const Values& arguments) {
  return arguments.front().builder().pureCall(name, result, arguments);
}

llvm::Type* Builder::irType(Type type) const {
  if (!isFloat(type)) return ir_.getIntNTy(type.bits);
  return type.bits == 32 ? ir_.getFloatTy() : ir_.getDoubleTy();
}

Value Builder::constant(Type type, uint64_t bits) {
  const Type integer = type.asUnsigned();
  return Value(*this, ir_.getInt(llvm::APInt(64, bits).zextOrTrunc(type.bits)), integer).as(type);
}

Value Builder::real(Type type, double value) {
  return {*this, llvm::ConstantFP::get(irType(type), value), type};
}

Value Builder::pureCall(std::string_view name, Type result, const Values& arguments) {
  return {*this, callBuiltin(ir_, name, irType(result), irOf(arguments), Effects::None), result};
}

Value Builder::call(std::string_view name, Type result, const Values& arguments) {
  return {*this, callBuiltin(ir_, name, irType(result), irOf(arguments), Effects::Any), result};
}

void Builder::call(std::string_view name, const Values& arguments) {
  callBuiltin(ir_, name, ir_.getVoidTy(), irOf(arguments), Effects::Any);
}

Value Builder::launchRegister(std::string_view name) {
  return {*this, callNamed(ir_, "llvm.nvvm.read.ptx.sreg." + llvm::Twine(name), irType(kU32), {}),
          kU32};
}

Pointer Builder::pointer(const Value& address) {
  return {ir_.CreateIntToPtr(address.ir(), ir_.getPtrTy())};
}

Pointer Builder::globalPointer(const Value& address) {
  if (!isWholeFunction()) return pointer(address);
  return {ir_.CreateAddrSpaceCast(ir_.CreateIntToPtr(address.ir(), ir_.getPtrTy(kGlobalSpace)),
                                  ir_.getPtrTy())};
}

Pointer Builder::sharedPointer(const Value& offset) {
  return {callBuiltin(ir_, "shared_pointer", ir_.getPtrTy(), offset.to(kU32).ir(), Effects::None)};
}

Pointer Builder::advance(Pointer pointer, const Value& bytes) {
  if (bytes.constant() == 0) return pointer;
  return {ir_.CreatePtrAdd(pointer.ir, bytes.to(kS64).ir())};
}

Value Builder::address(Pointer pointer) {
  return {*this, ir_.CreatePtrToInt(pointer.ir, irType(kU64)), kU64};
}

Value Builder::test(std::string_view name, Pointer pointer) {
  return Value(*this, callBuiltin(ir_, name, irType(kU32), pointer.ir, Effects::None), kU32) != 0;
}

Values Builder::load(Pointer pointer, Type type, unsigned count, bool isVolatile) {
  const llvm::Align size(type.bits / 8 * count);
  if (count == 1)
    return {{*this, ir_.CreateAlignedLoad(irType(type), pointer.ir, size, isVolatile), type}};
  auto* vectorType = llvm::FixedVectorType::get(irType(type), count);
  llvm::Value* vector = ir_.CreateAlignedLoad(vectorType, pointer.ir, size, isVolatile);
  Values elements;
  for (unsigned i = 0; i < count; ++i)
    elements.emplace_back(*this, ir_.CreateExtractElement(vector, i), type);
  return elements;
}

Values Builder::loadUnchanging(Pointer pointer, Type type, unsigned count) {
  Values values = load(pointer, type, count);
  auto* first = llvm::cast<llvm::Instruction>(values.front().ir());
  auto* access = count == 1 ? first : llvm::cast<llvm::Instruction>(first->getOperand(0));
  if (isWholeFunction())
    access->setMetadata(kUnchangingMetadata, llvm::MDNode::get(ir_.getContext(), {}));
  return values;
}

void Builder::store(Pointer pointer, const Values& values, bool isVolatile) {
  llvm::Value* data = values.front().ir();
  if (values.size() > 1) {
    data = llvm::PoisonValue::get(llvm::FixedVectorType::get(data->getType(), values.size()));
    for (size_t i = 0; i < values.size(); ++i)
      data = ir_.CreateInsertElement(data, values[i].ir(), i);
  }
  const llvm::Align size(values.front().type().bits / 8 * values.size());
  ir_.CreateAlignedStore(data, pointer.ir, size, isVolatile);
}

Value Builder::atomic(AtomicOperation operation, Pointer pointer, const Value& value) {
  llvm::Value* old = ir_.CreateAtomicRMW(irOperation(operation, value.type()), pointer.ir,
                                         value.ir(), {}, llvm::AtomicOrdering::Monotonic);
  return {*this, old, value.type()};
}

Value Builder::compareAndSwap(Pointer pointer, const Value& expected, const Value& desired) {
  constexpr auto kRelaxed = llvm::AtomicOrdering::Monotonic;
  llvm::Value* outcome =
      ir_.CreateAtomicCmpXchg(pointer.ir, expected.ir(), desired.ir(), {}, kRelaxed, kRelaxed);
  return {*this, ir_.CreateExtractValue(outcome, 0), expected.type()};
}

Pointer Builder::allocate(uint64_t bytes, uint64_t alignment, const std::string& name) {
  llvm::BasicBlock& entry = ir_.GetInsertBlock()->getParent()->getEntryBlock();
  llvm::IRBuilder<> start(&entry, entry.begin());
  llvm::AllocaInst* array =
      start.CreateAlloca(llvm::ArrayType::get(start.getInt8Ty(), bytes), nullptr, name);
  array->setAlignment(llvm::Align(alignment));
  return {array};
}

Variable Builder::variable(Type type) {
  llvm::BasicBlock& entry = ir_.GetInsertBlock()->getParent()->getEntryBlock();
  llvm::IRBuilder<> start(&entry, entry.begin());
  variables_.push_back({{start.CreateAlloca(irType(type))}, type});
  // In an asm statement, an unwritten register holds some value, but never LLVM's undef.
  if (!isWholeFunction()) start.CreateStore(constant(type, 0).ir(), variables_.back().slot.ir);
  return variables_.back();
}

Value Builder::read(const Variable& variable) {
  return {*this, ir_.CreateLoad(irType(variable.type), variable.slot.ir), variable.type};
}

void Builder::write(const Variable& variable, const Value& value) {
  ir_.CreateStore(value.as(variable.type).ir(), variable.slot.ir);
}

void Builder::promoteVariables(llvm::Function& function) const {
  llvm::EliminateUnreachableBlocks(function);
  std::vector<llvm::AllocaInst*> slots;
  for (const Variable& variable : variables_)
    slots.push_back(llvm::cast<llvm::AllocaInst>(variable.slot.ir));
  llvm::DominatorTree dominators(function);
  llvm::PromoteMemToReg(slots, dominators);
}

llvm::BasicBlock* Builder::newLabel() { return newBlock(ir_, "ptx.label"); }

void Builder::place(llvm::BasicBlock* label) {
  label->moveAfter(ir_.GetInsertBlock());
  ir_.CreateBr(label);
  ir_.SetInsertPoint(label);
}

void Builder::jump(llvm::BasicBlock* label) {
  ir_.CreateBr(label);
  ir_.SetInsertPoint(newBlock(ir_, "ptx.dead"));
}

void Builder::jumpBy(const Value& value, const std::map<uint64_t, llvm::BasicBlock*>& labels) {
  llvm::BasicBlock* otherwise = newBlock(ir_, "ptx.otherwise");
  llvm::SwitchInst* choice = ir_.CreateSwitch(value.ir(), otherwise);
  for (const auto& [number, label] : labels)
    choice->addCase(ir_.getIntN(value.type().bits, number), label);
  ir_.SetInsertPoint(otherwise);
}

void Builder::when(const Value& condition, const std::function<void()>& body) {
  llvm::BasicBlock* after = newBlock(ir_, "ptx.after");
  llvm::BasicBlock* guarded = newBlock(ir_, "ptx.guarded");
  ir_.CreateCondBr(condition.ir(), guarded, after);
  ir_.SetInsertPoint(guarded);
  body();
  ir_.CreateBr(after);
  ir_.SetInsertPoint(after);
}

void Builder::repeatUntil(const std::function<Value()>& body) {
  llvm::BasicBlock* after = newBlock(ir_, "ptx.after");
  llvm::BasicBlock* loop = newBlock(ir_, "ptx.loop");
  ir_.CreateBr(loop);
  ir_.SetInsertPoint(loop);
  ir_.CreateCondBr(body().ir(), after, loop);
  ir_.SetInsertPoint(after);
}

void Builder::trap() {
  callNamed(ir_, "llvm.trap", ir_.getVoidTy(), {});
  endPath();
}

void Builder::exit() {
  callBuiltin(ir_, "exit", ir_.getVoidTy(), {}, Effects::Any)->setDoesNotReturn();
  endPath();
}

void Builder::failAssertion(const std::string& message) {
  const llvm::DILocation* location = ir_.getCurrentDebugLocation();
  callNamed(ir_, "__assert_fail", ir_.getVoidTy(),
            {ir_.CreateGlobalString(message),
             ir_.CreateGlobalString(location != nullptr ? location->getFilename() : ""),
             ir_.getInt32(location != nullptr ? location->getLine() : 0),
             ir_.CreateGlobalString(ir_.GetInsertBlock()->getParent()->getName())});
  endPath();
}

void Builder::endPath() {
  ir_.CreateUnreachable();
  ir_.SetInsertPoint(newBlock(ir_, "ptx.dead"));
}

} // namespace culantro::ptx
