/**
 * Parameters and their values. Declare each {@link renfort.api.setting.Parameter} once, as a constant: parsing,
 * validation, completion, help and the run record follow from it.
 */
package renfort.api.setting;
