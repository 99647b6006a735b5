#include "compiler/driver/listing.h"

#include "compiler/driver/error.h"

#include <llvm/Demangle/Demangle.h>

#include <algorithm>

namespace culantro::driver {
namespace {

std::string nameOf(image::FormKind kind) {
  constexpr std::array kNames = {"plain", "native", "lockstep", "resumable"};
  return kNames.at(static_cast<size_t>(kind) - static_cast<size_t>(image::FormKind::Plain));
}

std::vector<const image::Form*> selectForms(const image::Kernel& kernel,
                                            const std::string& wanted) {
  std::vector<const image::Form*> forms;
  for (const image::Form& form : kernel.forms)
    if (wanted == "all" || wanted == nameOf(form.kind)) forms.push_back(&form);
  if (forms.empty()) forms.push_back(&*std::ranges::find(kernel.forms, 0U, &image::Form::needs));
  return forms;
}

} // namespace

std::string listSource(const image::Image& image, const ListingOptions& options) {
  std::string prelude;
  std::string kernels;
  std::vector<bool> listed(image.prelude.size());
  for (const image::Kernel& kernel : image.kernels) {
    const std::string name = llvm::demangle(kernel.name);
    if (name.find(options.kernel) == std::string::npos && kernel.name != options.kernel) continue;
    for (const image::Form* form : selectForms(kernel, options.form)) {
      for (const uint32_t part : form->preludeParts) {
        if (!listed[part]) prelude += image.prelude[part];
        listed[part] = true;
      }
      kernels += "\n// ==== " + name + ": " + nameOf(form->kind) + " form" +
                 (form->reason.empty() ? "" : " (" + form->reason + ")") + "\n" +
                 form->body.unpack();
    }
  }
  if (kernels.empty() && !options.kernel.empty())
    throw Fatal("No kernel's name contains '" + options.kernel + "'");
  return prelude + kernels;
}

} // namespace culantro::driver
