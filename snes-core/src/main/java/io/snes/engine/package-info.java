/** The loop of a search: ask, tell, restart, stop and save. Internal. */
@NullMarked
package io.snes.engine;

import org.jspecify.annotations.NullMarked;
