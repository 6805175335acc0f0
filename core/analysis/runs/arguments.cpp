#include "core/analysis/runs/arguments.h"

#include <numeric>

#include "core/analysis/runs/sizes.h"
#include "core/base/foreign_text.h"
#include "core/base/little_endian.h"
#include "core/scenario/npy.h"

namespace clscope::analysis {
namespace {

using namespace scenario;

/// Small integers do not overflow a sum, and index a table of 256.
constexpr std::uint64_t randomIntegersBelow = 256;

std::uint64_t productOf(const Numbers& sizes) {
    return std::accumulate(sizes.begin(), sizes.end(), std::uint64_t{1}, std::multiplies<>());
}

std::optional<Data> generatedData(std::string_view rule, Type type, std::uint64_t items, std::size_t place) {
    if (rule == "zeros") return zeros(type, items);
    if (rule == "range") return counting(type, items);
    if (rule != "random") return std::nullopt;
    const bool narrowed = !isReal(type.element) && sizeOf(type.element) > 1;
    return Data{
        type.element,
        Random{.count = items * type.width, .seed = place + 1, .below = narrowed ? randomIntegersBelow : 0}};
}

Result<Data> listedData(std::string_view text, Element element) {
    std::string bytes;
    for (const std::string& word : lines(replaced(text, ",", "\n") + "\n")) {
        std::string_view number = trimmed(word);
        // The suffixes of C.
        if (number.ends_with(isReal(element) ? 'f' : 'u') && !number.ends_with("inf"))
            number.remove_suffix(1);
        const auto bits = parseValue(number, element);
        if (!bits)
            return failure(formatText("\"{}\" is no value of the type {}", shortened(trimmed(word), 40),
                                      nameOf(element)));
        bytes += littleEndian(*bits, sizeOf(element));
    }
    return Data{element, bytes};
}

std::string channelTypeOf(Element element, bool normalised) {
    if (isReal(element)) return element == Element::Half ? "CL_HALF_FLOAT" : "CL_FLOAT";
    const char* kind = isSigned(element) ? "SIGNED" : "UNSIGNED";
    if (normalised) kind = isSigned(element) ? "SNORM" : "UNORM";
    return formatText("CL_{}_INT{}", kind, 8 * sizeOf(element));
}

class Maker {
public:
    Maker(const Parameter& parameter, std::size_t place, std::string_view value,
          const ArgumentSetting& setting)
        : parameter_(parameter),
          place_(place),
          value_(trimmed(value)),
          setting_(setting),
          object_{.name = parameter.name, .type = typeNamed(parameter.type).value_or(Type{Element::UChar})} {}

    Result<Create> make() {
        Result<> made;
        switch (parameter_.passing) {
        case Passing::Value: made = scalar(); break;
        case Passing::Buffer: made = buffer(); break;
        case Passing::Local: made = local(); break;
        case Passing::Image: made = image(); break;
        case Passing::Sampler: made = sampler();
        }
        return made.map([&] { return object_; });
    }

private:
    [[nodiscard]] bool isFile() const { return value_.starts_with('@'); }
    /// The word before the brackets; empty without them.
    [[nodiscard]] std::string_view rule() const {
        return value_.ends_with(']') && contains(value_, "[") && !isFile()
                   ? trimmed(value_.substr(0, value_.find('[')))
                   : "";
    }
    [[nodiscard]] Result<Numbers> sizes() const {
        const std::size_t open = value_.find('[');
        return parseSizes(value_.substr(open + 1, value_.size() - open - 2), setting_.macros);
    }
    [[nodiscard]] std::uint64_t unitsInItem() const {
        return std::max<std::uint64_t>(parameter_.structBytes, 1);
    }
    [[nodiscard]] std::string path() const { return std::string(value_.substr(1)); }
    [[nodiscard]] const Blob& file() const { return setting_.files.at(path()); }
    [[nodiscard]] tl::unexpected<std::string> unusable(const std::string& why) const {
        return failure(formatText("cannot use {}: {}", path(), why));
    }

    Result<> generate(std::uint64_t items, std::string_view choices) {
        object_.data = generatedData(rule(), object_.type, items, place_);
        return object_.data ? Result<>() : failure(formatText("it takes {}", choices));
    }

    /// A struct's file may hold any type, since only its bytes count.
    Result<> fromFile() {
        const bool npy = isNpy(path(), file());
        if (!npy && object_.type.width == 3) object_.type.width = 4;
        Numbers shape;
        if (npy) {
            auto array = readNpy(
                file(), parameter_.structBytes > 0 ? std::nullopt : std::optional(object_.type.element));
            if (!array) return unusable(array.error());
            shape = array->shape;
            object_.data = Data{object_.type.element, std::move(array->data.form)};
        } else {
            auto data = rawData(path(), file(), object_.type.element);
            if (!data) return unusable(data.error());
            object_.data = std::move(*data);
        }
        const std::size_t lanes = object_.type.width;
        if (lanes == 3 && shape.size() > 1 && shape.back() == 4) object_.type.width = 4;
        if (object_.count() == 0) return unusable("it holds no values");
        if (shape.size() > 1 && shape.back() % object_.type.width != 0)
            return unusable(formatText("its shape is ({}), and rows of {} do not make a {}",
                                       sizesText(shape, ", "), shape.back(), parameter_.type));
        if (object_.count() % (object_.type.width * unitsInItem()) == 0) return {};
        return unusable(formatText("{} do not make whole items of {}, which has {}",
                                   counted(object_.count(), parameter_.structBytes > 0 ? "byte" : "value"),
                                   parameter_.type, object_.type.width * unitsInItem()));
    }

    Result<> fromList() {
        return listedData(value_, object_.type.element).map([&](Data data) {
            object_.data = std::move(data);
        });
    }

    Result<> scalar() {
        object_.storage = Storage::Scalar;
        const std::uint64_t wanted = object_.type.width * unitsInItem();
        if (!rule().empty()) return failure(formatText("it is one {}, not a buffer", parameter_.type));
        if (value_ == "zeros") object_.data = zeros(object_.type, unitsInItem());
        if (!object_.data) {
            if (Result<> read = isFile() ? fromFile() : fromList(); !read) return read;
        }
        if (object_.count() == 1 && parameter_.structBytes == 0) {
            // As in OpenCL C, one value fills a vector.
            const std::string one = object_.data->bytes(0, 1);
            object_.data->form = join(Strings(wanted, one), "");
        }
        if (object_.count() == object_.type.width * unitsInItem()) return {};
        return failure(formatText("{} takes {}, and is given {}", parameter_.type,
                                  counted(wanted, parameter_.structBytes > 0 ? "byte" : "value"),
                                  object_.count()));
    }

    Result<> buffer() {
        constexpr std::string_view choices = "random[N], zeros[N], range[N], @FILE or a list of values";
        if (isFile()) return fromFile();
        if (!rule().empty())
            return sizes().and_then(
                [&](const Numbers& sides) { return generate(productOf(sides) * unitsInItem(), choices); });
        // A lone number is more likely meant as a size or a fill than as a buffer of one.
        if (!contains(value_, ",")) return failure(formatText("it is a buffer, and takes {}", choices));
        return fromList();
    }

    Result<> local() {
        object_.storage = Storage::Local;
        if (rule() != "local") return failure("it is local memory, and takes local[N]");
        return sizes().map([&](const Numbers& sides) { object_.items = productOf(sides) * unitsInItem(); });
    }

    /// By the function that reads or writes it, or else by any such function.
    [[nodiscard]] Element pixelElement() const {
        const std::vector<Token>& tokens = setting_.tokens;
        std::string_view call;
        for (std::size_t at = 0; at + 2 < tokens.size(); ++at) {
            const bool accesses =
                tokens[at].text.starts_with(parameter_.access == "write_only" ? "write_image" : "read_image");
            if (accesses && (call.empty() || tokens[at + 2].text == parameter_.name)) call = tokens[at].text;
        }
        if (call.ends_with("ui")) return Element::UInt;
        return call.ends_with('i') ? Element::Int : Element::Float;
    }

    Result<> imageFromFile(std::size_t dimensions, Element seen) {
        if (!isNpy(path(), file())) return unusable("an image needs a .npy file, which has its shape");
        auto array = readNpy(file());
        if (!array) return unusable(array.error());
        Numbers shape = array->shape;
        if (shape.size() == dimensions) shape.push_back(1);
        if (shape.size() != dimensions + 1 || !includes(std::array{1U, 2U, 4U}, shape.back()))
            return unusable(formatText(
                "its shape is ({}), and an image needs ({}height, width) and then 1, 2 or 4 channels",
                sizesText(array->shape, ", "), dimensions == 3 ? "depth, " : ""));
        const Element held = array->data.element;
        const bool fits = isReal(seen) ? held == Element::Float || sizeOf(held) <= 2
                                       : !isReal(held) && !isWide(held) && isSigned(held) == isSigned(seen);
        if (!fits)
            return unusable(formatText("it holds {}, and the kernel takes its pixels as {}4", nameOf(held),
                                       nameOf(seen)));
        object_.type = {held, static_cast<std::size_t>(shape.back())};
        object_.format = {std::array{"CL_R", "CL_RG", "CL_RGBA"}.at(shape.back() / 2),
                          channelTypeOf(held, isReal(seen))};
        object_.extent.assign(shape.rbegin() + 1, shape.rend());
        object_.data = std::move(array->data);
        return {};
    }

    Result<> image() {
        if (parameter_.type != "image2d_t" && parameter_.type != "image3d_t")
            return failure(
                formatText("it is an {}, and only image2d_t and image3d_t can be made", parameter_.type));
        const std::size_t dimensions = parameter_.type == "image3d_t" ? 3 : 2;
        const Element seen = pixelElement();
        object_.storage = Storage::Image;
        object_.access = parameter_.access == "read_only" ? "CL_MEM_READ_ONLY" : "CL_MEM_WRITE_ONLY";
        if (parameter_.access == "read_write") object_.access.clear();
        if (isFile()) return imageFromFile(dimensions, seen);
        const std::string choices =
            formatText("random[{0}], zeros[{0}], range[{0}] or @FILE.npy", dimensions == 3 ? "WxHxD" : "WxH");
        const auto sides = rule().empty() ? Numbers{} : sizes();
        if (!sides) return failure(sides.error());
        if (sides->size() != dimensions) return failure("it is an image, and takes " + choices);
        object_.type = {seen, 4};
        object_.format = {"CL_RGBA", channelTypeOf(seen, false)};
        object_.extent = *sides;
        return generate(productOf(*sides), choices);
    }

    Result<> sampler() {
        object_ = {.name = parameter_.name,
                   .storage = Storage::Sampler,
                   .addressing = "CL_ADDRESS_CLAMP_TO_EDGE",
                   .filter = "CL_FILTER_NEAREST"};
        for (std::string word : split(lowerCase(value_), ",|")) {
            for (const char* prefix : {"clk_", "address_", "filter_"}) word = replaced(word, prefix, "");
            if (word == "nearest" || word == "linear") {
                object_.filter = "CL_FILTER_" + upperCase(word);
            } else if (includes(std::array{"none", "clamp", "clamp_to_edge", "repeat", "mirrored_repeat"},
                                word)) {
                object_.addressing = "CL_ADDRESS_" + upperCase(word);
            } else if (word == "normalized" || word == "normalized_coords_true") {
                object_.normalized = true;
            } else if (word != "normalized_coords_false") {
                return failure(
                    "a sampler takes nearest or linear, none, clamp, clamp_to_edge, repeat or "
                    "mirrored_repeat, and normalized, with commas between");
            }
        }
        return {};
    }

    const Parameter& parameter_;
    std::size_t place_;
    std::string_view value_;
    const ArgumentSetting& setting_;
    Create object_;
};

}  // namespace

Result<Create> createArgument(const Parameter& parameter, std::size_t place, std::string_view value,
                              const ArgumentSetting& setting) {
    return Maker(parameter, place, value, setting).make();
}

std::string defaultValue(const Parameter& parameter, const Numbers& global) {
    if (parameter.passing == Passing::Sampler) return "nearest,clamp_to_edge";
    if (parameter.passing == Passing::Buffer) return formatText("random[{}]", productOf(global));
    if (parameter.passing != Passing::Image) return {};
    Numbers sides = global;
    sides.resize(parameter.type == "image3d_t" ? 3 : 2, 1);
    return formatText("random[{}]", sizesText(sides, "x"));
}

std::string placeholderFor(const Parameter& parameter) {
    if (parameter.passing == Passing::Local) return "local[N]";
    if (parameter.structBytes > 0) return "@FILE";
    return upperCase(parameter.type);
}

std::string describe(const Parameter& parameter) {
    if (parameter.passing == Passing::Local) return formatText("local {}*", parameter.type);
    if (parameter.passing == Passing::Buffer) return parameter.type + "*";
    return std::string(trimmed(parameter.access + " " + parameter.type));
}

std::string valueTextOf(const Create& object, std::size_t place) {
    if (object.storage == Storage::Sampler)
        return lowerCase(formatText("{},{}{}", replaced(object.filter, "CL_FILTER_", ""),
                                    replaced(object.addressing, "CL_ADDRESS_", ""),
                                    object.normalized ? ",normalized" : ""));
    const std::uint64_t items = object.count() / object.type.width;
    if (object.storage == Storage::Local) return formatText("local[{}]", items);
    for (const char* rule : {"zeros", "range", "random"}) {
        if (object.storage != Storage::Scalar &&
            object.data == generatedData(rule, object.type, items, place))
            return formatText("{}[{}]", rule,
                              sizesText(object.extent.empty() ? Numbers{items} : object.extent, "x"));
    }
    constexpr std::uint64_t mostListed = 64;
    Strings values;
    for (std::uint64_t i = 0; object.data && object.count() <= mostListed && i < object.count(); ++i)
        values.push_back(valueText(object.data->at(i), object.type.element));
    return join(values, ",");
}

}  // namespace clscope::analysis
