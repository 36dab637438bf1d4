/** The settings of a search, and the state that outlasts its phases. Internal. */
@NullMarked
package io.snes.engine.state;

import org.jspecify.annotations.NullMarked;
