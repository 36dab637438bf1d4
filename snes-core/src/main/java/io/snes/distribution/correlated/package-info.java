/** The correlated mode, which also learns how the coordinates vary together. Internal. */
@NullMarked
package io.snes.distribution.correlated;

import org.jspecify.annotations.NullMarked;
