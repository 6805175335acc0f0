#pragma once

#include "core/model/comparison.h"
#include "core/model/report.h"

namespace clscope::compare {

/// The amounts that vary a little from one machine to its twin: figures, and sizes of memory. Each is held
/// against those of the same model of device, under the same driver.
class Readings {
public:
    void add(std::size_t node, const Report& report);

    /// By node: the figures that are clearly slower than their peers', and the sizes that are clearly
    /// smaller.
    [[nodiscard]] std::map<std::size_t, std::vector<Difference>> strays() const;

private:
    struct Reading {
        std::size_t node = 0;
        /// An index into labels_.
        std::size_t label = 0;
        double value = 0;
        double spread = 0;
    };
    struct Peers {
        std::string id;
        bool isSize = false;
        bool lowerIsBetter = false;
        double floor = 0;
        std::vector<Reading> readings;
    };

    Dictionary<Peers> peers_;
    Strings labels_;
};

}  // namespace clscope::compare
