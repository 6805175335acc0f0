#include "core/device/checks/spirv_module.h"

namespace clscope::checks {
namespace {

// NOLINTNEXTLINE(performance-enum-size): a SPIR-V opcode has 16 bits.
enum Op : std::uint16_t {
    Source = 3,
    ExtInstImport = 11,
    MemoryModel = 14,
    EntryPoint = 15,
    Capability = 17,
    TypeVoid = 19,
    TypeInt = 21,
    TypeVector = 23,
    TypePointer = 32,
    TypeFunction = 33,
    Constant = 43,
    Function = 54,
    FunctionParameter = 55,
    FunctionEnd = 56,
    Variable = 59,
    Load = 61,
    Store = 62,
    InBoundsPtrAccessChain = 70,
    Decorate = 71,
    CompositeExtract = 81,
    IAdd = 128,
    IMul = 132,
    Label = 248,
    Return = 253,
};

enum Id : std::uint8_t {
    Library = 1,
    Kernel,
    GlobalId,
    Void,
    UInt,
    ULong,
    Size3,
    Size3Pointer,
    UIntPointer,
    KernelType,
    Three,
    Thousand,
    In,
    Out,
    Entry,
    Ids,
    Index,
    From,
    Value,
    Tripled,
    Sum,
    To,
    IdCount,
};

/// Four characters a word, and always a terminating zero.
Numbers withText(Numbers words, std::string_view text) {
    const std::size_t first = words.size();
    words.resize(first + (text.size() / 4) + 1);
    for (std::size_t i = 0; i < text.size(); ++i)
        words[first + (i / 4)] |= static_cast<std::uint64_t>(text[i]) << (8 * (i % 4));
    return words;
}

}  // namespace

Numbers firstRunModule(Version version, unsigned addressBits) {
    constexpr std::uint64_t addresses = 4;
    constexpr std::uint64_t kernels = 6;
    constexpr std::uint64_t int64 = 11;
    constexpr std::uint64_t inputStorage = 1;
    constexpr std::uint64_t globalStorage = 5;
    constexpr std::uint64_t builtIn = 11;
    constexpr std::uint64_t globalInvocationId = 28;
    constexpr std::uint64_t constantDecoration = 22;
    constexpr std::uint64_t aligned = 2;
    const bool wide = addressBits == 64;
    const Id size = wide ? ULong : UInt;

    Numbers words{0x07230203, (version.major << 16U) | (version.minor << 8U), 0, IdCount, 0};
    const auto emit = [&](Op op, const Numbers& operands) {
        words.push_back(((operands.size() + 1) << 16U) | op);
        appendAll(words, operands);
    };
    emit(Capability, {addresses});
    emit(Capability, {kernels});
    if (wide) emit(Capability, {int64});
    emit(ExtInstImport, withText({Library}, "OpenCL.std"));
    emit(MemoryModel, {wide ? 2U : 1U, 2});  // Physical64 or Physical32; OpenCL.
    Numbers entry = withText({kernels, Kernel}, "first_run");
    entry.push_back(GlobalId);
    emit(EntryPoint, entry);
    emit(Source, {3, 102000});  // OpenCL C 1.2.
    emit(Decorate, {GlobalId, builtIn, globalInvocationId});
    emit(Decorate, {GlobalId, constantDecoration});

    emit(TypeVoid, {Void});
    emit(TypeInt, {UInt, 32, 0});
    if (wide) emit(TypeInt, {ULong, 64, 0});
    emit(TypeVector, {Size3, size, 3});
    emit(TypePointer, {Size3Pointer, inputStorage, Size3});
    emit(TypePointer, {UIntPointer, globalStorage, UInt});
    emit(TypeFunction, {KernelType, Void, UIntPointer, UIntPointer});
    emit(Constant, {UInt, Three, 3});
    emit(Constant, {UInt, Thousand, 1000});
    emit(Variable, {Size3Pointer, GlobalId, inputStorage});

    emit(Function, {Void, Kernel, 0, KernelType});
    emit(FunctionParameter, {UIntPointer, In});
    emit(FunctionParameter, {UIntPointer, Out});
    emit(Label, {Entry});
    emit(Load, {Size3, Ids, GlobalId});
    emit(CompositeExtract, {size, Index, Ids, 0});
    emit(InBoundsPtrAccessChain, {UIntPointer, From, In, Index});
    emit(Load, {UInt, Value, From, aligned, 4});
    emit(IMul, {UInt, Tripled, Value, Three});
    emit(IAdd, {UInt, Sum, Tripled, Thousand});
    emit(InBoundsPtrAccessChain, {UIntPointer, To, Out, Index});
    emit(Store, {To, Sum, aligned, 4});
    emit(Return, {});
    emit(FunctionEnd, {});
    return words;
}

}  // namespace clscope::checks
