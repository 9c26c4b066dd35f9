using System;
using System.Collections;
using System.IO.Packaging;
using System.Reflection;
using System.Threading.Tasks;
using System.Windows;
using System.Windows.Interop;
using System.Windows.Media;
using System.Windows.Threading;

namespace Playgrade.Probe;

// What .NET and WPF keep for a whole process, which here serves one run after another.
internal static class Framework {
  private static bool isPrepared;

  // Makes it the application's own assembly, as if no other had run.
  public static void Adopt(Assembly assembly) {
    Assembly.SetEntryAssembly(assembly);
    if (!isPrepared) {
      isPrepared = true;
      Prepare();
      return;
    }
    Clear(typeof(Application), "_appCreatedInThisAppDomain", "_appInstance", "_isShuttingDown", "_resourceAssembly");
    Clear(typeof(System.Windows.Navigation.BaseUriHelper), "_resourceAssembly");
    Type resources = Inside.TypeBeside<Application>("MS.Internal.AppModel.ResourceContainer");
    Clear(resources, "s_applicationResourceManagerWrapper");
    ((IDictionary)Inside.Field(resources, "s_registeredResourceManagers").GetValue(null)!).Clear();
    PictureCache.HandOn();
    Replace("application:///", resources);
    Replace("siteoforigin:///", Inside.TypeBeside<Visual>("MS.Internal.AppModel.SiteOfOriginContainer"));
  }

  private static void Clear(Type type, params string[] fields) {
    foreach (string field in fields) Inside.Field(type, field).SetValue(null, null);
  }

  private static void Replace(string address, Type package) {
    Type packages = Inside.TypeBeside<Visual>("MS.Internal.IO.Packaging.PreloadedPackages");
    Inside.Method(packages, "RemovePackage", typeof(Uri)).Invoke(null, [new Uri(address)]);
    Inside.Method(packages, "AddPackage", typeof(Uri), typeof(Package), typeof(bool))
        .Invoke(null, [new Uri(address), Inside.New(package), true]);
  }

  private static void Prepare() {
    _ = TaskScheduler.Default;
    Inside.Overwrite(Inside.Field(typeof(TaskScheduler), "s_defaultTaskScheduler"), new FiberScheduler());

    // Windows 10's theme, in place of the classic one that Wine reports.
    FieldInfo theme = Inside.Field(Inside.TypeBeside<Application>("MS.Win32.UxThemeWrapper"), "_themeState");
    _ = theme.GetValue(null);
    theme.SetValue(null, Inside.New(theme.FieldType, true, "Aero2", "NormalColor"));

    PictureCache.Install();
    RenderOptions.ProcessRenderMode = RenderMode.SoftwareOnly;
    Native.SetCaretBlinkTime(Native.Forever);
    EventManager.RegisterClassHandler(
        typeof(Window), FrameworkElement.SizeChangedEvent, new RoutedEventHandler((sender, _) => {
          Run.Current.Desktop.Watch((Window)sender);
          StopPainting((Window)sender);
        }));
  }

  // Nobody sees the window, and painting it would take most of the time.
  private static void StopPainting(Window window) {
    if (PresentationSource.FromVisual(window) is not HwndSource { CompositionTarget: { } target }) return;
    Inside.Field(typeof(HwndTarget), "_isSuspended").SetValue(target, true);
    Inside.Method(typeof(HwndTarget), "UpdateWindowSettings", typeof(bool)).Invoke(target, [false]);
    // WPF would still paint it whenever it is shown or resized.
    Type media = Inside.TypeBeside<Visual>("System.Windows.Media.MediaContext");
    object context = Inside.Method(media, "From", typeof(Dispatcher)).Invoke(null, [window.Dispatcher])!;
    object targets = Inside.Field(media, "_registeredICompositionTargets").GetValue(context)!;
    Type painted = Inside.TypeBeside<Visual>("System.Windows.Media.ICompositionTarget");
    Inside.Method(targets.GetType(), "Remove", painted).Invoke(targets, [target]);
  }
}
