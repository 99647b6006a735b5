#include "compiler/driver/device_link.h"

#include "compiler/driver/error.h"
#include "compiler/driver/registration.h"
#include "image/relocatable.h"

#include <llvm/ADT/StringSet.h>
#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/Demangle/Demangle.h>
#include <llvm/IR/Constants.h>
#include <llvm/IR/Module.h>
#include <llvm/Linker/Linker.h>
#include <llvm/Object/Archive.h>
#include <llvm/Object/ObjectFile.h>
#include <llvm/Support/Endian.h>
#include <llvm/Transforms/Utils/ModuleUtils.h>

namespace culantro::driver {
namespace {

using llvm::StringRef;
using llvm::support::ulittle32_t;

/// Partial links put several records in the section, one after another. Final links drop it.
constexpr StringRef kSection = ".culantro.rdc";
constexpr StringRef kMagic = image::kRelocatableMagic;
constexpr uint32_t kVersion = 1;

/// Follows the magic, and is followed by the id and by the bitcode in a Zstandard frame.
struct RecordHeader {
  ulittle32_t version;
  ulittle32_t llvmVersion; ///< LLVM reads older bitcode, but not newer.
  ulittle32_t architecture;
  ulittle32_t idBytes;
  ulittle32_t bitcodeBytes;
};

template <class T>
T orFatal(llvm::Expected<T> value, const std::string& origin) {
  if (!value) throw Fatal("Could not read '" + origin + "': " + llvm::toString(value.takeError()));
  return std::move(*value);
}

class CodeFinder {
public:
  void scanFile(const std::string& path) {
    // The host linker reports a missing file, and reads scripts and other formats.
    const auto file = llvm::MemoryBuffer::getFile(path, false, false);
    if (!file) return;
    const llvm::MemoryBufferRef bytes = (*file)->getMemBufferRef();
    if (bytes.getBuffer().starts_with(kMagic)) return readRecords(bytes.getBuffer(), path, false);
    if (llvm::identify_magic(bytes.getBuffer()) != llvm::file_magic::archive)
      return scanObject(bytes, path, false);

    const auto archive = orFatal(llvm::object::Archive::create(bytes), path);
    llvm::Error error = llvm::Error::success();
    std::vector<llvm::object::Archive::Child> members;
    for (const auto& member : archive->children(error)) members.push_back(member);
    if (error) throw Fatal("Could not read '" + path + "': " + llvm::toString(std::move(error)));
    for (const auto& member : members)
      scanObject(orFatal(member.getMemoryBufferRef(), path),
                 path + "(" + orFatal(member.getName(), path).str() + ")", true);
  }

  std::vector<RelocatableCode> unlinked() {
    std::vector<RelocatableCode> parts;
    for (const bool fromArchive : {false, true})
      for (const RelocatableCode& code : found_)
        if (code.fromArchive == fromArchive && linked_.insert(registrationSymbol(code.id)).second)
          parts.push_back(code);
    return parts;
  }

private:
  void scanObject(llvm::MemoryBufferRef bytes, const std::string& origin, bool fromArchive) {
    if (llvm::identify_magic(bytes.getBuffer()) != llvm::file_magic::elf_relocatable) return;
    const auto object = orFatal(llvm::object::ObjectFile::createObjectFile(bytes), origin);
    for (const llvm::object::SectionRef& section : object->sections())
      if (orFatal(section.getName(), origin) == kSection)
        readRecords(orFatal(section.getContents(), origin), origin, fromArchive);

    const std::string prefix = registrationSymbol("");
    for (const llvm::object::SymbolRef& symbol : object->symbols()) {
      const StringRef name = orFatal(symbol.getName(), origin);
      if (name.starts_with(prefix) &&
          !(orFatal(symbol.getFlags(), origin) & llvm::object::SymbolRef::SF_Undefined))
        linked_.insert(name);
    }
  }

  void readRecords(StringRef bytes, const std::string& origin, bool fromArchive) {
    const auto take = [&](size_t count) {
      if (count > bytes.size()) throw Fatal("The device code in '" + origin + "' is damaged");
      return std::exchange(bytes, bytes.drop_front(count)).take_front(count);
    };
    while (!bytes.empty()) {
      if (take(kMagic.size()) != kMagic)
        throw Fatal("The device code in '" + origin + "' is damaged");
      const auto& header =
          *reinterpret_cast<const RecordHeader*>(take(sizeof(RecordHeader)).data());
      if (header.version > kVersion || header.llvmVersion > LLVM_VERSION_MAJOR)
        throw Fatal("'" + origin + "' was compiled by a newer Culantro or LLVM; compile it again");
      const std::string id = take(header.idBytes).str();
      const image::Packed bitcode{take(header.bitcodeBytes).str()};
      try {
        found_.push_back({id, header.architecture, bitcode.unpack(), origin, fromArchive});
      } catch (const image::FormatError&) {
        throw Fatal("The device code in '" + origin + "' is damaged");
      }
    }
  }

  std::vector<RelocatableCode> found_;
  llvm::StringSet<> linked_;
};

} // namespace

void qualifyFileLocalSymbols(Unit& unit, const std::string& id) {
  llvm::StringMap<llvm::GlobalValue*> definitions;
  for (SharedSymbol& symbol : unit.symbols) {
    if (!symbol.isFileLocal) continue;
    symbol.deviceName += "." + id;
    if (!unit.isDevice || symbol.value->isDeclaration()) continue;
    symbol.value->setName(symbol.deviceName);
    definitions[symbol.deviceName] = symbol.value;
  }
  // Clang renames a static variable when host code first uses it, and strands its earlier uses.
  std::erase_if(unit.symbols, [&](const SharedSymbol& symbol) {
    llvm::GlobalValue* definition = definitions.lookup(symbol.deviceName);
    if (!definition || !symbol.value->isDeclaration()) return false;
    symbol.value->replaceAllUsesWith(definition);
    unit.spaces.erase(symbol.value);
    symbol.value->eraseFromParent();
    return true;
  });
}

std::string recordOf(const RelocatableCode& code) {
  const std::string frame = image::Packed::from(code.bitcode).frame;
  RecordHeader header{};
  header.version = kVersion;
  header.llvmVersion = LLVM_VERSION_MAJOR;
  header.architecture = code.architecture;
  header.idBytes = code.id.size();
  header.bitcodeBytes = frame.size();
  return kMagic.str() + std::string(reinterpret_cast<const char*>(&header), sizeof header) +
         code.id + frame;
}

void embedRelocatableCode(llvm::Module& host, const RelocatableCode& code) {
  llvm::embedBufferInModule(host, llvm::MemoryBufferRef(recordOf(code), ""), kSection);
}

std::vector<RelocatableCode> findUnlinkedCode(const Words& paths) {
  CodeFinder finder;
  for (const std::string& path : paths) finder.scanFile(path);
  return finder.unlinked();
}

std::unique_ptr<llvm::Module> linkDeviceCode(const std::vector<RelocatableCode>& parts,
                                             llvm::LLVMContext& context) {
  auto linked = std::make_unique<llvm::Module>("device-link", context);
  llvm::Linker linker(*linked);
  llvm::StringMap<std::string> definers;
  for (const RelocatableCode& part : parts) {
    auto module =
        orFatal(llvm::parseBitcodeFile(llvm::MemoryBufferRef(part.bitcode, part.origin), context),
                part.origin);
    for (llvm::GlobalValue& value : module->global_values()) {
      if (value.isDeclaration() || !value.hasExternalLinkage()) continue;
      const auto [first, isNew] = definers.try_emplace(value.getName(), part.origin);
      if (isNew) continue;
      // The host linker would not have taken a second definition from an archive.
      if (!part.fromArchive)
        throw Fatal("Multiple definition of '" + llvm::demangle(value.getName()) + "' in '" +
                    part.origin + "', first defined in '" + first->second + "'");
      value.setLinkage(llvm::GlobalValue::WeakAnyLinkage);
    }
    if (linker.linkInModule(std::move(module))) throw Failed{};
  }
  return linked;
}

} // namespace culantro::driver
