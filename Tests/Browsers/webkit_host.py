"""A bare WebKitGTK window for WebKitWebDriver: `/usr/bin/python3 webkit_host.py SETTINGS_AS_JSON`.

MiniBrowser's automation mode is a private session, which forgets everything and cannot store a blob.
This one keeps its profile, has no toolbar to hold its width up, and knows where it is.
"""

import faulthandler
import json
import signal
import sys

import gi

gi.require_versions({"Gtk": "3.0", "WebKit2": "4.1"})
from gi.repository import Gtk, WebKit2  # noqa: E402

# Safari has these from version 17. WebKitGTK has them switched off.
FEATURES = ["StorageAPI", "StorageAPIEstimate"]
OPTIONS = json.loads(sys.argv[1])


def make_context():
    profile = OPTIONS["profile"]
    data = WebKit2.WebsiteDataManager(base_data_directory=f"{profile}/data", base_cache_directory=f"{profile}/cache")
    data.get_cookie_manager().set_persistent_storage(f"{profile}/cookies.db", WebKit2.CookiePersistentStorage.SQLITE)
    proxy = WebKit2.NetworkProxySettings.new(OPTIONS["proxy"], ["127.0.0.1"])
    data.set_network_proxy_settings(WebKit2.NetworkProxyMode.CUSTOM, proxy)
    context = WebKit2.WebContext(website_data_manager=data)
    context.set_automation_allowed(True)
    context.connect("automation-started", start_session)
    context.get_geolocation_manager().connect("start", locate)
    return context


def start_session(context, session):
    about = WebKit2.ApplicationInfo()
    about.set_name("Host")
    session.set_application_info(about)
    session.connect("create-web-view", lambda _session: open_view(context))
    session.connect("will-close", lambda _session: Gtk.main_quit())


def open_view(context):
    settings = WebKit2.Settings(enable_write_console_messages_to_stdout=True)
    # With no graphics card, compositing takes most of a core.
    settings.set_hardware_acceleration_policy(WebKit2.HardwareAccelerationPolicy.NEVER)
    features = settings.get_all_features()
    for feature in map(features.get, range(features.get_length())):
        if feature.get_identifier() in FEATURES:
            settings.set_feature_enabled(feature, True)
    view = WebKit2.WebView(web_context=context, settings=settings, is_controlled_by_automation=True)
    window = Gtk.Window(default_width=OPTIONS["width"], default_height=OPTIONS["height"], child=view)
    view.connect("permission-request", allow)
    view.connect("web-process-terminated", lambda _view, why: print("The page's process", why.value_nick, flush=True))
    view.connect("close", lambda _view: window.destroy())
    window.show_all()
    view.grab_focus()
    return view


def allow(_view, request):
    request.allow()
    return True


def locate(manager):
    manager.update_position(WebKit2.GeolocationPosition.new(**OPTIONS["position"]))
    return True


# The driver says only "page crash or hang" when this process dies.
faulthandler.enable()
faulthandler.register(signal.SIGTRAP, chain=True)
web_context = make_context()
Gtk.main()
