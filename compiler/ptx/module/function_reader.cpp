// One function's parameters, variables, calls and returns. Every `.param` is a local variable,
// which dissolves once the calls are inlined.
#include "compiler/passes/support.h"
#include "compiler/ptx/module/module_reader.h"
#include "compiler/ptx/site.h"
#include "compiler/ptx/text/parser.h"

namespace culantro::ptx {
namespace {

/// `call (results), callee, (arguments), prototype;` with the lists and the prototype optional.
struct Call {
  explicit Call(Site& site) {
    size_t next = 0;
    const auto list = [&]() -> std::span<const Operand> {
      if (next >= site.operandCount() || site.peekOperand(next).kind != Operand::Kind::List)
        return {};
      return site.operand(next++).elements;
    };
    results = list();
    callee = site.operand(next++);
    arguments = list();
    if (next < site.operandCount()) site.operand(next);
  }

  std::span<const Operand> results;
  Operand callee;
  std::span<const Operand> arguments;
};

/// A division by a register that proves to hold a constant, such as WARP_SZ, needs no guard.
void unguardDivisions(llvm::Function& function) {
  for (llvm::CallInst* call : collect<llvm::CallInst>(function)) {
    const llvm::StringRef name = builtinName(call);
    if (!name.starts_with("div_") && !name.starts_with("rem_")) continue;
    auto* divisor = llvm::dyn_cast<llvm::ConstantInt>(call->getArgOperand(1));
    if (divisor == nullptr || !divisor->getValue().isStrictlyPositive()) continue;
    using Opcode = llvm::Instruction::BinaryOps;
    const bool isSigned = name.contains("_s");
    const Opcode quotient = isSigned ? Opcode::SDiv : Opcode::UDiv;
    const Opcode remainder = isSigned ? Opcode::SRem : Opcode::URem;
    replace(call,
            llvm::IRBuilder<>(call).CreateBinOp(name.starts_with("div") ? quotient : remainder,
                                                call->getArgOperand(0), divisor));
  }
}

class FunctionReader final : public Surroundings {
public:
  FunctionReader(ModuleReader& reader, const Item& item, llvm::Function& function)
      : reader_(reader), item_(item), function_(function),
        ir_(llvm::BasicBlock::Create(function.getContext(), "entry", &function)) {}

  void run() {
    llvm::Argument* argument = function_.arg_begin();
    for (const Declaration& result : item_.signature.results)
      bindResult(result, returnsValue(item_.signature) ? nullptr : argument++);
    for (const Declaration& parameter : item_.signature.parameters)
      bindParameter(parameter, *argument++);
    exit_ = builder_.newLabel();
    const std::vector<Statement> statements = parseStatements(item_.body, item_.bodyLine);
    reader_.noteFlushing(statements);
    body_.lower(statements);
    builder_.place(exit_);
    finish();
    builder_.promoteVariables(function_);
    unguardDivisions(function_);
  }

  std::optional<Symbol> findSymbol(const std::string& name) override {
    if (name == "%reserved_smem_offset_1") return Symbol{{reader_.reservedShared()}, true};
    const Item* item = reader_.program().find(item_.unit, name);
    if (item == nullptr) return std::nullopt;
    if (item->isCode()) return Symbol{builder_.pointer(addressOf(*item))};
    return Symbol{{reader_.variable(*item)}, item->variable.space == "shared"};
  }

  Symbol declareVariable(const Declaration& declaration) override {
    if (declaration.space == "shared") return {{reader_.newSharedArray(declaration, false)}, true};
    if (declaration.space != "local" && declaration.space != "param")
      throw Refusal("'." + declaration.space + "' inside a function is not supported");
    const uint64_t bytes = declaration.bytes();
    return {builder_.allocate(bytes, declaration.effectiveAlignment(), declaration.name), false,
            bytes};
  }

  void call(Site& site) override {
    const Call call(site);
    if (body_.findRegister(call.callee.name) != nullptr) return callIndirectly(site, call);
    const Item* callee = reader_.program().find(item_.unit, call.callee.name);
    if (callee == nullptr || callee->kind != Item::Kind::Function)
      site.refuse("'" + call.callee.name + "' is not a device function");
    if (!fits(call, *callee)) site.refuse("the operands do not fit '" + callee->name + "'");
    emitCall(site, call, *callee);
  }

  void leave() override { builder_.jump(exit_); }

private:
  struct Result {
    Variable variable;
    /// Null for the value that is returned.
    llvm::Value* destination;
  };

  Value addressOf(const Item& function) {
    return builder_.constant(kU64, Program::addressOf(function));
  }

  Variable declareScalar(const Declaration& declaration) {
    if (declaration.space == "reg") {
      body_.declare(declaration);
      return body_.findRegister(declaration.name)->variable;
    }
    const Symbol symbol = declareVariable(declaration);
    body_.defineSymbol(declaration.name, symbol);
    return {symbol.pointer, declaration.type};
  }

  void bindResult(const Declaration& result, llvm::Value* destination) {
    if (result.count != 0) throw Refusal("a result cannot have a '<count>'", item_.line);
    if (result.isScalar())
      results_.push_back({declareScalar(result), destination});
    else
      body_.defineSymbol(result.name, {{destination}, false, result.bytes()});
  }

  void bindParameter(const Declaration& parameter, llvm::Argument& argument) {
    if (parameter.count != 0) throw Refusal("a parameter cannot have a '<count>'", item_.line);
    llvm::StringRef name = parameter.name;
    if (name.consume_front(item_.name)) name.consume_front("_");
    argument.setName(name);
    if (parameter.isScalar())
      builder_.write(declareScalar(parameter), {builder_, &argument, parameter.type});
    else
      body_.defineSymbol(parameter.name, {{&argument}, false, parameter.bytes()});
  }

  void finish() {
    llvm::Value* returned = nullptr;
    for (const Result& result : results_) {
      llvm::Value* value = builder_.read(result.variable).ir();
      if (result.destination != nullptr)
        ir_.CreateStore(value, result.destination);
      else
        returned = value;
    }
    returned != nullptr ? ir_.CreateRet(returned) : ir_.CreateRetVoid();
  }

  bool fits(const Call& call, const Item& callee) {
    const auto same = [&](const Operand& operand, const Declaration& formal) {
      if (const std::optional<Symbol> symbol = body_.findSymbol(operand.name))
        return symbol->bytes == formal.bytes();
      const Register* held = body_.findRegister(operand.name);
      return formal.isScalar() && (held == nullptr || held->variable.type.bits == formal.type.bits);
    };
    return std::ranges::equal(call.results, callee.signature.results, same) &&
           std::ranges::equal(call.arguments, callee.signature.parameters, same);
  }

  /// OpenCL C has no function pointers, so this is a switch over the functions that fit.
  void callIndirectly(Site& site, const Call& call) {
    std::map<uint64_t, llvm::BasicBlock*> labels;
    std::vector<const Item*> targets = reader_.program().addressTakenFunctions();
    std::erase_if(targets, [&](const Item* target) { return !fits(call, *target); });
    for (const Item* target : targets)
      if (!labels.emplace(Program::addressOf(*target), builder_.newLabel()).second)
        site.refuse("'" + target->name + "' has the address of another function");
    llvm::BasicBlock* after = builder_.newLabel();
    builder_.jumpBy(site.read(call.callee, kU64), labels);
    endThreadWithFault(ir_, image::Fault::BadFunctionPointer);
    builder_.endPath();
    for (const Item* target : targets) {
      builder_.place(labels.at(Program::addressOf(*target)));
      emitCall(site, call, *target);
      builder_.jump(after);
    }
    builder_.place(after);
  }

  llvm::Value* passArgument(Site& site, const Operand& operand, const Declaration& formal) {
    const std::optional<Symbol> symbol = body_.findSymbol(operand.name);
    if (!symbol) return site.read(operand, formal.type).ir();
    if (!formal.isScalar()) return symbol->pointer.ir;
    return builder_.read({symbol->pointer, formal.type}).ir();
  }

  void emitCall(Site& site, const Call& call, const Item& callee) {
    llvm::Function* function = reader_.function(callee);
    const bool returns = returnsValue(callee.signature);
    std::vector<Variable> places;
    std::vector<llvm::Value*> arguments;
    for (const auto [operand, formal] : llvm::zip(call.results, callee.signature.results)) {
      const std::optional<Symbol> symbol = body_.findSymbol(operand.name);
      places.push_back({symbol.value_or(Symbol{}).pointer, formal.type});
      if (!symbol)
        places.back().slot =
            builder_.allocate(formal.bytes(), formal.effectiveAlignment(), "result");
      if (!returns) arguments.push_back(places.back().slot.ir);
    }
    for (const auto [operand, formal] : llvm::zip(call.arguments, callee.signature.parameters))
      arguments.push_back(ir_.CreateBitOrPointerCast(
          passArgument(site, operand, formal), function->getArg(arguments.size())->getType()));

    llvm::Value* value = ir_.CreateCall(function, arguments);
    if (returns)
      ir_.CreateStore(ir_.CreateBitOrPointerCast(value, builder_.irType(places.front().type)),
                      places.front().slot.ir);
    for (const auto [operand, place] : llvm::zip(call.results, places))
      if (!body_.findSymbol(operand.name)) site.write(operand, builder_.read(place));
  }

  ModuleReader& reader_;
  const Item& item_;
  llvm::Function& function_;
  llvm::IRBuilder<> ir_;
  Builder builder_{ir_, Builder::Extent::WholeFunction};
  Body body_{builder_, this};
  std::vector<Result> results_;
  llvm::BasicBlock* exit_ = nullptr;
};

} // namespace

void readFunction(ModuleReader& reader, const Item& item, llvm::Function& function) {
  FunctionReader(reader, item, function).run();
}

} // namespace culantro::ptx
