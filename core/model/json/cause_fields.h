#pragma once

#include "core/model/cause.h"
#include "core/model/json/fields.h"

// The JSON form of causes and excuses. See fields.h.
// Keys are a public format: add to them, and never rename one.

namespace clscope {

void fields(auto& map, Cause& cause) {
    map.need("kind", cause.kind);
    map("call", cause.call, TextKind::Own);
    map("code", cause.code);
    map("signal", cause.signal, TextKind::Own);
    map("seconds", cause.seconds);
    map("memory_to_spare", cause.memoryToSpare);
}

void fields(auto& map, Allowance& allowance) {
    map.need("resource", allowance.resource);
    map.keep("amount", allowance.amount);
    map("folder", allowance.folder);
}

void fields(auto& map, Excuse& excuse) {
    map.need("hindrance", excuse.hindrance);
    map("limit", excuse.limit);
    map("cured", excuse.cured);
    map("what", excuse.what, TextKind::Own);
    map("words", excuse.words);
}

}  // namespace clscope
