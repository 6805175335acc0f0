#pragma once

#include <string>

namespace clscope {

struct NamedFile {
    std::string name;
    std::string contents;
};

}  // namespace clscope
