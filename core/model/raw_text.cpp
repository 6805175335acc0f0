#include "core/model/raw_text.h"

namespace clscope {
namespace {

struct RawValue {
    std::string operator()(bool flag) const { return flag ? "true" : "false"; }
    std::string operator()(std::uint64_t number) const { return formatText("{}", number); }
    std::string operator()(const std::string& text) const { return text; }
    std::string operator()(const NamedVersion& entry) const { return entry.name + ":" + entry.version; }
    template <class Item>
    std::string operator()(const std::vector<Item>& items) const {
        Strings texts;
        for (const Item& item : items) texts.push_back((*this)(item));
        return join(texts, " ");
    }
};

}  // namespace

std::string rawText(const PropertyValue& value) {
    return std::visit(RawValue{}, value);
}

}  // namespace clscope
