#include "compiler/driver/rtc.h"

#include "compiler/driver/error.h"

#include <llvm/IR/Module.h>
#include <llvm/Transforms/Utils/ModuleUtils.h>

namespace culantro::driver {

std::string takeRtcReport(Unit& unit) {
  std::string report;
  for (unsigned index = 0;; ++index) {
    llvm::GlobalVariable* holder =
        unit.module->getNamedGlobal("__culantro_name_" + std::to_string(index));
    if (!holder) break;
    const llvm::Value* target = holder->getInitializer()->stripPointerCasts();
    const auto holds = [](const llvm::Value* value) {
      return [value](const SharedSymbol& symbol) { return symbol.value == value; };
    };
    if (llvm::none_of(unit.symbols, holds(target))) {
      llvm::errs() << "name expressions:" << index + 1
                   << ": error: this is neither a kernel nor the address of a device variable\n";
      throw Failed{};
    }
    report += "name " + target->getName().str() + "\n";

    std::erase_if(unit.symbols, holds(holder));
    unit.spaces.erase(holder);
    llvm::removeFromUsedLists(*unit.module,
                              [holder](llvm::Constant* used) { return used == holder; });
    holder->removeDeadConstantUsers();
    holder->eraseFromParent();
  }
  for (const Dependency& file : unit.files)
    if (!file.isSystemHeader) report += "file " + file.path + "\n";
  return report;
}

} // namespace culantro::driver
