#pragma once

#include "place/lands.hpp"
#include "place/sieve.hpp"
#include "place/subjects.hpp"

namespace isoglyph::placing {

struct AreaOptions {
  Options options;
  bool is_small = false;  ///< Its name does not fit in it.
};

/// The sieve's size is the largest, unless a rule has given it.
AreaOptions area_options(const Subject& subject, std::uint32_t number, const Lands& lands,
                         Sieve sieve);

}  // namespace isoglyph::placing
