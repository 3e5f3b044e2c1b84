import org.jspecify.annotations.NullMarked;

/** All that a plugin sees of Renfort. Start at {@link renfort.api}. */
@NullMarked
module renfort.api {
    requires static org.jspecify;
    requires java.desktop;

    exports renfort.api;
    exports renfort.api.kit;
    exports renfort.api.scene;
    exports renfort.api.setting;
    exports renfort.api.table;
}
