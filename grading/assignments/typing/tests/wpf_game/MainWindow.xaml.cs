using System;
using System.Collections.Generic;
using System.Linq;
using System.Windows;
using System.Windows.Controls;
using System.Windows.Input;
using System.Windows.Media;
using System.Windows.Shapes;
using System.Windows.Threading;

namespace Drizzle
{
    // The tests change one expression or statement at a time. Some of them call the other ways of
    // showing lives that are at the end.
    public partial class MainWindow : Window
    {
        static readonly string[] Weather = { "fog", "hail", "mist", "rain", "rainy", "sleet", "snow" };

        readonly DispatcherTimer timer = new DispatcherTimer { Interval = TimeSpan.FromMilliseconds(50) };
        readonly List<TextBlock> drops = new List<TextBlock>();
        readonly Random random = new Random();
        int lives, beats, period = 30;
        bool needsEnter = true, takesOldest = false;

        public MainWindow()
        {
            InitializeComponent();
            timer.Tick += (sender, args) => Beat();
        }

        void Start(object sender, RoutedEventArgs args)
        {
            drops.ToList().ForEach(Remove);
            lives = 4;
            beats = 0;
            Banner.Text = "";
            Refresh();
            timer.Start();
        }

        void Beat()
        {
            if (beats % period == 0) Add(Weather[random.Next(Weather.Length)]);
            Clock.Text = "Time: " + (900 - ++beats / 200);
            foreach (TextBlock drop in drops.ToList())
            {
                Canvas.SetTop(drop, Canvas.GetTop(drop) + (int)drop.Tag);
                if (Canvas.GetTop(drop) < Sky.ActualHeight) continue;
                Remove(drop);
                lives--;
                Refresh();
                if (lives == 0) End();
            }
        }

        void Add(string word)
        {
            var drop = new TextBlock { Text = word, FontSize = 18 };
            drop.Tag = 2;
            Canvas.SetLeft(drop, random.Next(420));
            Canvas.SetTop(drop, -20);
            Sky.Children.Add(drop);
            drops.Add(drop);
        }

        void Remove(TextBlock drop)
        {
            drops.Remove(drop);
            Sky.Children.Remove(drop);
        }

        void End()
        {
            timer.Stop();
            Banner.Text = "Game Over";
        }

        void Press(object sender, KeyEventArgs args)
        {
            if (args.Key != Key.Enter) return;
            Shoot();
            Box.Clear();
        }

        void Edit(object sender, TextChangedEventArgs args)
        {
            if (!needsEnter && Shoot()) Box.Clear();
        }

        bool Shoot()
        {
            List<TextBlock> alike = drops.Where(one => one.Text == Box.Text).ToList();
            if (alike.Count == 0 || !timer.IsEnabled) return false;
            Remove(takesOldest ? alike[0] : alike.OrderBy(Canvas.GetTop).Last());
            return true;
        }

        void Refresh()
        {
            Left.Text = "Lives: " + lives;
        }

        void ShowHearts()
        {
            Left.Text = new string('♥', Math.Max(lives, 0)).PadRight(4, '♡');
        }

        void ShowIcons()
        {
            Row.Children.Clear();
            for (int index = 0; index < 4; index++)
            {
                Row.Children.Add(new Ellipse { Width = 16, Height = 16, Fill = index < lives ? Brushes.Red : Brushes.Gray });
            }
        }

        void ShowBar()
        {
            if (Row.Children.Count == 0) Row.Children.Add(new ProgressBar { Width = 120, Height = 14, Maximum = 4 });
            ((ProgressBar)Row.Children[0]).Value = lives;
        }
    }
}
