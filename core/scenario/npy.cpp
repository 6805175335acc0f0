#include "core/scenario/npy.h"

#include "core/base/foreign_text.h"
#include "core/base/little_endian.h"
#include "core/base/units.h"

namespace clscope::scenario {
namespace {

constexpr std::string_view npyMagic = "\x93NUMPY";

/// What follows a key in the header, up to one of `ends`.
std::string npyField(std::string_view header, std::string_view key, std::string_view ends) {
    const auto at = header.find(formatText("'{}':", key));
    if (at == std::string_view::npos) return {};
    header.remove_prefix(at + key.size() + 3);
    return join(split(header.substr(0, header.find_first_of(ends)), " '("), "");
}

std::string npyType(Element element) {
    const char integer = isSigned(element) ? 'i' : 'u';
    return formatText("{}{}{}", sizeOf(element) == 1 ? '|' : '<', isReal(element) ? 'f' : integer,
                      sizeOf(element));
}

std::optional<Element> elementOfNpy(std::string_view type) {
    for (const std::string_view name : namesOf(Element{})) {
        if (npyType(*enumNamed<Element>(name)) == type) return enumNamed<Element>(name);
    }
    return std::nullopt;
}

std::string wrongType(const std::string& held, std::optional<Element> wanted) {
    const auto element = elementOfNpy(held);
    if (!wanted) return formatText("it holds {}, which is no type of OpenCL's", shortened(held, 20));
    return formatText("it holds {}, and {} needs {}{}. Save array.astype('{}')", shortened(held, 20),
                      nameOf(*wanted), npyType(*wanted),
                      element ? formatText(" ({} is {})", held, nameOf(*element)) : "", npyType(*wanted));
}

/// A small file is read at once, so that a scenario made from it needs it no more.
Data storedData(const Blob& file, std::uint64_t start, Element element) {
    if (file.size <= mebi || file.path.empty()) return {element, file.read(start, file.size - start)};
    return {element, Stored{.file = std::make_shared<const Blob>(file), .start = start}};
}

}  // namespace

bool isNpy(std::string_view name, const Blob& file) {
    return lowerCase(name).ends_with(".npy") || file.read(0, npyMagic.size()) == npyMagic;
}

Result<NpyArray> readNpy(const Blob& file, std::optional<Element> wanted) {
    std::string header = file.read(0, 64 * kibi);
    if (!header.starts_with(npyMagic)) return failure("it is not a .npy file");
    const std::size_t lengthSize = readLittleEndian(header, 6, 1) == 1 ? 2 : 4;
    const std::uint64_t start = 8 + lengthSize + readLittleEndian(header, 8, lengthSize);
    if (start > header.size()) return failure("it is cut short");
    header.resize(start);

    const std::string held = npyField(header, "descr", ",");
    const auto element = elementOfNpy(held);
    if (!element || wanted.value_or(*element) != *element) return failure(wrongType(held, wanted));
    if (npyField(header, "fortran_order", ",") != "False")
        return failure("it is in Fortran's order; save numpy.ascontiguousarray() of it");
    Numbers shape;
    auto size = static_cast<double>(sizeOf(*element));
    for (const std::string& side : split(npyField(header, "shape", ")"), ","))
        size *= static_cast<double>(shape.emplace_back(parseUnsigned(side).value_or(0)));
    if (size != static_cast<double>(file.size - start)) return failure("its size does not match its shape");
    return NpyArray{.data = storedData(file, start, *element), .shape = shape};
}

std::string npyHeader(Element element, std::uint64_t count) {
    std::string fields =
        formatText("{{'descr': '{}', 'fortran_order': False, 'shape': ({},), }}", npyType(element), count);
    // With the ten bytes before it and a line feed, that is a multiple of 64.
    fields.resize(117, ' ');
    return std::string(npyMagic) + littleEndian(1, 2) + littleEndian(fields.size() + 1, 2) + fields + "\n";
}

Result<Data> rawData(std::string_view name, const Blob& file, Element element) {
    const std::string lower = lowerCase(name);
    for (const char* suffix :
         {".npz", ".txt", ".csv", ".tsv", ".json", ".png", ".jpg", ".jpeg", ".tif", ".tiff", ".gz", ".zip"}) {
        if (lower.ends_with(suffix))
            return failure(
                formatText("a {} file does not hold bare values. Save them with numpy.save(), or name it "
                           ".bin if its bytes are meant",
                           suffix));
    }
    if (file.size % sizeOf(element) != 0)
        return failure(formatText("{} do not make whole values of the type {}", counted(file.size, "byte"),
                                  nameOf(element)));
    return storedData(file, 0, element);
}

Result<Data> dataIn(std::string_view name, const Blob& file, Element element) {
    if (!isNpy(name, file)) return rawData(name, file, element);
    return readNpy(file, element).map([](NpyArray array) { return std::move(array.data); });
}

}  // namespace clscope::scenario
