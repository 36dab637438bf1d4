/** Finding noise in the objective, and searching and reporting in spite of it. Internal. */
@NullMarked
package io.snes.noise;

import org.jspecify.annotations.NullMarked;
