#include "core/host/install/registrations.h"

namespace clscope::install {

Driver hidden(Driver driver, DriverProblem problem, std::string why) {
    driver.state = DriverState::BadRegistration;
    driver.problem = problem;
    driver.detail = std::move(why);
    return driver;
}

std::vector<Driver> withDuplicatesMarked(std::vector<Driver> drivers, const std::vector<Driver>& ignored,
                                         const std::function<std::string(const Driver&)>& identity) {
    Dictionary<std::size_t> first;
    for (std::size_t i = 0; i < drivers.size(); ++i) {
        Driver& driver = drivers[i];
        if (driver.problem || driver.path.empty()) continue;
        const auto [earlier, isNew] = first.emplace(identity(driver), i);
        if (isNew) continue;
        driver.state = DriverState::Duplicate;
        driver.duplicateOf = earlier->second;
    }
    for (const Driver& driver : ignored) {
        if (first.emplace(identity(driver), 0).second) drivers.push_back(driver);
    }
    return drivers;
}

}  // namespace clscope::install
