/**
 * Classes to extend for a {@link renfort.api.wrapping.WrapperProvider}. Each passes every call on, so a wrapper overrides only what it
 * changes. Abilities are the exception: a wrapper lists those that still hold, since a world that kept its
 * {@link renfort.api.Model} under other rules would be graded against the wrong optimum.
 */
package renfort.api.wrapping;
