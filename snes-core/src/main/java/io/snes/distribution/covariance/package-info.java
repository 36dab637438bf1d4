/** The parts of the correlated mode that know nothing of candidates or rankings. Internal. */
@NullMarked
package io.snes.distribution.covariance;

import org.jspecify.annotations.NullMarked;
