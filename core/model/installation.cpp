#include "core/model/installation.h"

namespace clscope {

Strings Trial::deviceNames() const {
    Strings names;
    for (const SeenPlatform& platform : platforms) appendAll(names, platform.devices);
    return names;
}

}  // namespace clscope
