/** The inner loops and the random stream. Internal: for sibling modules only. */
@NullMarked
package io.snes.kernel;

import org.jspecify.annotations.NullMarked;
