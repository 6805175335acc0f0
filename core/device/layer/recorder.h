#pragma once

#include <mutex>
#include <span>
#include <string>

#include "core/device/layer/invocation.h"

namespace clscope::layer {

/// False outside a trace, and the second time.
bool startRecording();
record::Board& board();
Word now();

/// It is never destroyed, since a program calls OpenCL from its own destructors. A forked child gets a new
/// one, since the old one's lock may be held by a thread that the child does not have.
template <class State>
State& stateOf() {
    static State* state = [] {
        ::pthread_atfork(nullptr, nullptr, [] { new (&stateOf<State>()) State; });
        return new State;
    }();
    return *state;
}

void write(record::Entry entry, std::uint8_t tag, std::span<const Word> words, std::string_view bytes = {});
void writePointee(std::size_t place, const void* bytes, std::size_t size);
void writeFact(Fact fact, Word object, Word other, std::string_view bytes);

/// A new file in the trace's folder, mapped. Its room is taken at once, so that a full disk is an error here
/// and not a signal later. Empty after a failure, with errno set.
std::span<char> mapNewFile(const std::string& name, std::size_t size);
void unmap(std::span<char> file);

}  // namespace clscope::layer
