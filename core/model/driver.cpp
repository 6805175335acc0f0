#include "core/model/driver.h"

namespace clscope {

std::string describe(const Step& step) {
    switch (step.stage) {
    case Stage::Load: return "while loading";
    case Stage::List: return "while listing its platforms and devices (" + step.name + ")";
    case Stage::Property: return "while answering " + step.name;
    case Stage::Formats: return "while listing image formats";
    case Stage::Loader: return "while the ICD loader started";
    case Stage::Context: return "while creating a context";
    case Stage::Build: return "while building a kernel";
    case Stage::Run: return step.name.empty() ? "while running a kernel" : "while running " + step.name;
    case Stage::Exit: break;
    }
    return "at exit";
}

std::string describe(const Incident& incident) {
    return "the driver " + incident.how + " " + describe(incident.step);
}

}  // namespace clscope
