using System;
using System.ComponentModel;
using System.Diagnostics;
using System.Threading;
using System.Threading.Tasks;
using System.Windows.Controls;
using System.Windows.Media;
using System.Windows.Threading;

namespace Sampler
{
    // Counts tenths of a second in every way that there is.
    public class Clocks : StackPanel
    {
        Timer kept;

        public async void Start()
        {
            Action dispatched = Counter("dispatcher"), elapsed = Counter("elapsed"), called = Counter("callback");
            Action slept = Counter("thread"), worked = Counter("worker"), ran = Counter("task"), awaited = Counter("delay");
            var timer = new DispatcherTimer { Interval = TimeSpan.FromMilliseconds(100) };
            timer.Tick += (sender, e) => dispatched();
            timer.Start();
            var elapsing = new System.Timers.Timer(100) { Enabled = true };
            elapsing.Elapsed += (sender, e) => elapsed();
            Action borrowed = Counter("forms");
            var forms = new System.Windows.Forms.Timer { Interval = 100, Enabled = true };
            forms.Tick += (sender, e) => borrowed();
            kept = new Timer(state => called(), null, 100, 100);
            new Thread(() => Repeat(slept)).Start();
            var worker = new BackgroundWorker();
            worker.DoWork += (sender, e) => Repeat(worked);
            worker.RunWorkerAsync();
            _ = Task.Run(() => Repeat(ran));

            TextBlock watched = Line("stopwatch"), dated = Line("date");
            Stopwatch watch = Stopwatch.StartNew();
            DateTime start = DateTime.Now;
            CompositionTarget.Rendering += (sender, e) =>
            {
                watched.Text = (watch.ElapsedMilliseconds / 100).ToString();
                dated.Text = ((int)(DateTime.Now - start).TotalMilliseconds / 100).ToString();
            };
            while (true)
            {
                await Task.Delay(100);
                awaited();
            }
        }

        static void Repeat(Action count)
        {
            while (true)
            {
                Thread.Sleep(100);
                count();
            }
        }

        TextBlock Line(string name)
        {
            var line = new TextBlock { Name = name };
            Children.Add(line);
            return line;
        }

        Action Counter(string name)
        {
            TextBlock line = Line(name);
            int count = 0;
            return () => Dispatcher.Invoke(() => line.Text = (++count).ToString());
        }
    }
}
