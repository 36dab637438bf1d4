/**
 * The rules of thumb that suspect a search to be over, one class each. A check has the last word.
 */
@NullMarked
package io.snes.stopping.criteria;

import org.jspecify.annotations.NullMarked;
