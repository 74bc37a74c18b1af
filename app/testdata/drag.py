"""A window at the screen's bottom right from which the given files or links can be dragged."""

import sys

import gi

gi.require_version("Gtk", "3.0")
gi.require_version("Gdk", "3.0")
from gi.repository import Gdk, GLib, Gtk


def report_acceptance(drag):
    accepted = drag.get_selected_action()
    if accepted:
        print("accepted", flush=True)
    return not accepted


def begin(_window, drag):
    print("dragging", flush=True)
    GLib.timeout_add(20, report_acceptance, drag)


window = Gtk.Window(title="drag source")
window.set_default_size(100, 100)
window.move(1170, 790)
window.drag_source_set(Gdk.ModifierType.BUTTON1_MASK, [], Gdk.DragAction.COPY)
window.drag_source_add_uri_targets()
window.connect("drag-begin", begin)
window.connect("drag-data-get", lambda _window, _drag, data, *_: data.set_uris(sys.argv[1:]))
window.connect("drag-end", lambda *_: print("ended", flush=True))
window.show()
Gtk.main()
