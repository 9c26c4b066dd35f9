using System;
using System.Collections.Generic;
using System.Linq;
using System.Windows;
using System.Windows.Controls;
using System.Windows.Input;
using System.Windows.Media;
using System.Windows.Media.Animation;
using System.Windows.Shapes;
using System.Windows.Threading;

namespace Quarry
{
    // Sprites are shapes with no names. Cells show one thing each, and the endings are in Finnish.
    public enum Art { Sprites, SlidingSprites, Cells }

    public partial class MainWindow : Window
    {
        const int Side = 32;
        static readonly Key[] Arrows = { Key.Left, Key.Right, Key.Up, Key.Down };
        static readonly Brush[] LootColours = { null, Brushes.Gold, Brushes.Teal, Brushes.Pink, Brushes.Cyan };

        readonly Art art = default(Art);
        readonly DispatcherTimer clock = new DispatcherTimer { Interval = TimeSpan.FromMilliseconds(100) };
        readonly Dictionary<object, Shape> shapes = new Dictionary<object, Shape>();
        readonly Stage stage = new Stage();

        public MainWindow()
        {
            InitializeComponent();
            clock.Tick += (sender, e) => Play(stage.Tick);
            clock.Start();
            Draw();
        }

        void OnKey(object sender, KeyEventArgs e)
        {
            int way = Array.IndexOf(Arrows, e.Key);
            if (way >= 0) Play(() => stage.Step(way));
            if (e.Key == Key.Space) Play(stage.Drop);
        }

        void Play(Action change)
        {
            if (!clock.IsEnabled) return;
            change();
            Draw();
            if (!stage.Won && !stage.Dead) return;
            clock.Stop();
            if (art == Art.Cells) Status.Text = stage.Won ? "Voitit" : "Kuolit";
            else if (art == Art.Sprites) Status.Text = stage.Won ? "Stage clear" : "Game over";
            else if (MessageBox.Show(stage.Won ? "Well done" : "Too bad") == MessageBoxResult.OK) Close();
        }

        void Draw()
        {
            foreach (Tile tile in stage.Tiles)
            {
                Brush ground = tile.Block ? Brushes.Gray : tile.Brick ? Brushes.Sienna : tile.Flame ? Brushes.Orange : null;
                Brush thing = tile.Wall ? null : tile.Bomb ? Brushes.Black : LootColours[(int)tile.Loot];
                Mob mob = stage.Mobs.Find(one => one.At == tile);
                Brush walker = tile == stage.Player ? Brushes.White : mob == null ? null : ColourOf(mob);
                if (art == Art.Cells)
                {
                    Show<Rectangle>(tile, tile, walker ?? ground ?? thing ?? Brushes.Green, 0);
                    continue;
                }
                Show<Rectangle>(tile, tile, ground, 0);
                Show<Ellipse>((tile.X, tile.Y), tile, thing, 1);
            }
            if (art == Art.Cells) return;
            foreach (Mob mob in stage.Mobs.Union(shapes.Keys.OfType<Mob>()).ToList())
            {
                Show<Ellipse>(mob, mob.At, stage.Mobs.Contains(mob) ? ColourOf(mob) : null, 2);
            }
            Show<Ellipse>(stage, stage.Player, Brushes.White, 3);
        }

        static Brush ColourOf(Mob mob) => mob.Wanders ? Brushes.Violet : Brushes.Red;

        void Show<T>(object what, Tile tile, Brush fill, int layer) where T : Shape, new()
        {
            if (!shapes.TryGetValue(what, out Shape shape))
            {
                if (fill == null) return;
                shapes[what] = shape = new T { Width = Side, Height = Side };
                Panel.SetZIndex(shape, layer);
                Canvas.SetLeft(shape, tile.X * Side);
                Canvas.SetTop(shape, tile.Y * Side);
                shape.Tag = tile;
                Yard.Children.Add(shape);
            }
            shape.Fill = fill;
            if (shape.Tag == tile) return;
            shape.Tag = tile;
            TimeSpan slide = TimeSpan.FromMilliseconds(art != Art.SlidingSprites ? 0 : what == stage ? 120 : 300);
            shape.BeginAnimation(Canvas.LeftProperty, new DoubleAnimation(tile.X * Side, slide));
            shape.BeginAnimation(Canvas.TopProperty, new DoubleAnimation(tile.Y * Side, slide));
        }
    }
}
