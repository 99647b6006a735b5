#include "compiler/passes/parameter_block.h"

#include "compiler/passes/passes.h"
#include "compiler/passes/support.h"

using namespace llvm;

namespace culantro {

bool isByValue(const Argument& parameter) {
  return parameter.getParent()->getAttributes().hasParamAttr(parameter.getArgNo(),
                                                             kByValueAttribute);
}

ParameterBlock parameterBlock(const Function& kernel) {
  const DataLayout& layout = kernel.getDataLayout();
  const AttributeList attributes = kernel.getAttributes();
  ParameterBlock block;
  for (const Argument& parameter : kernel.args()) {
    uint32_t size = layout.getTypeAllocSize(parameter.getType());
    uint32_t alignment = layout.getABITypeAlign(parameter.getType()).value();
    if (isByValue(parameter)) {
      const auto [sizeText, alignmentText] =
          attributes.getParamAttr(parameter.getArgNo(), kByValueAttribute)
              .getValueAsString()
              .split(',');
      sizeText.getAsInteger(10, size);
      alignmentText.getAsInteger(10, alignment);
    }
    const auto offset = static_cast<uint32_t>(alignTo(block.bytes, alignment));
    block.parameters.push_back({offset, size});
    block.bytes = offset + size;
  }
  return block;
}

/// Gives each thread its own copy of a struct parameter, and makes the parameter itself read-only.
/// The optimiser then drops every copy that is never written, field by field or whole.
Error copyByValueParameters(Function& function) {
  if (!isKernel(function)) return Error::success();
  const DataLayout& layout = function.getDataLayout();
  for (Argument& parameter : function.args()) {
    if (!parameter.hasByValAttr()) continue;
    Type* type = parameter.getParamByValType();
    const uint64_t size = layout.getTypeAllocSize(type);
    const Align alignment = parameter.getParamAlign().value_or(layout.getABITypeAlign(type));
    AllocaInst* copy = entryAlloca(function, type, parameter.getName());
    copy->setAlignment(alignment);
    parameter.replaceAllUsesWith(copy);
    IRBuilder<> builder(&function.getEntryBlock(),
                        function.getEntryBlock().getFirstNonPHIOrDbgOrAlloca());
    builder.CreateMemCpy(copy, alignment, &parameter, alignment, size);

    parameter.removeAttr(Attribute::ByVal);
    AttrBuilder attributes(function.getContext());
    attributes.addAttribute(Attribute::NoAlias).addAttribute(Attribute::ReadOnly);
    attributes.addDereferenceableAttr(size).addAlignmentAttr(alignment);
    attributes.addAttribute(kByValueAttribute,
                            (Twine(size) + "," + Twine(alignment.value())).str());
    parameter.addAttrs(attributes);
  }
  return Error::success();
}

} // namespace culantro
