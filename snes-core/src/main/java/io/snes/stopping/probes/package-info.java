/** The first half of a check: chosen points around the best one, which is called the anchor. */
@NullMarked
package io.snes.stopping.probes;

import org.jspecify.annotations.NullMarked;
