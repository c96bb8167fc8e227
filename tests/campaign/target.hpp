// The call that the options describe.
#pragma once

#include "options.hpp"

namespace campaign {

/// Puts the stubs into `image`, runs the set-up, and tries the call without a fault. Throws with
/// the cause if a campaign on it would show nothing.
WholeCall target_of(Image& image, const Options& options);

}  // namespace campaign
