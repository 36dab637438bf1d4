/** The settings of a trajectory, and the generations that follow from them. Internal. */
@NullMarked
package io.snes.strategy;

import org.jspecify.annotations.NullMarked;
