/** The mean and sigma, their candidates, and one update rule per mode. Internal. */
@NullMarked
package io.snes.distribution;

import org.jspecify.annotations.NullMarked;
