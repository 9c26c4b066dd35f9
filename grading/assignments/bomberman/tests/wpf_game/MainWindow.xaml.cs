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
        static readonly Key[] Arrows = new[] { Key.Left, Key.Right, Key.Up, Key.Down };
        static readonly Brush[] LootColours = { null, Brushes.Gold, Brushes.Teal, Brushes.Pink, Brushes.Cyan };

        readonly Art art = default(Art);
        readonly DispatcherTimer clock = new DispatcherTimer { Interval = TimeSpan.FromMilliseconds(100) };
        readonly Dictionary<object, Shape> shapes = new Dictionary<object, Shape>();
        readonly Stage stage = new Stage();
        // A player that glides is as wide as the gaps between the blocks, and gets no help into them.
        readonly bool glides = default(bool);
        Point place = new Point(Side, Side);

        public MainWindow()
        {
            InitializeComponent();
            clock.Tick += (sender, e) => Play(stage.Tick);
            clock.Start();
            if (glides) new DispatcherTimer(TimeSpan.FromMilliseconds(20), DispatcherPriority.Normal, Glide, Dispatcher);
            Draw();
        }

        void OnKey(object sender, KeyEventArgs e)
        {
            int way = Array.IndexOf(Arrows, e.Key);
            if (way >= 0 && !glides) Play(() => stage.Step(way));
            if (e.Key == Key.Space) Play(stage.Drop);
        }

        void Glide(object sender, EventArgs e)
        {
            int way = Array.FindIndex(Arrows, Keyboard.IsKeyDown);
            if (way == -1 || !clock.IsEnabled) return;
            Point next = place + new Vector(way == 0 ? -4 : way == 1 ? 4 : 0, way == 2 ? -4 : way == 3 ? 4 : 0);
            Tile At(int x, int y) => stage.Tiles[((int)next.Y + y) / Side * Stage.Width + ((int)next.X + x) / Side];
            if (At(0, 0).Wall || At(Side - 1, 0).Wall || At(0, Side - 1).Wall || At(Side - 1, Side - 1).Wall) return;
            if (At(Side / 2, Side / 2) != stage.Player) Play(() => stage.Step(way));
            if (At(Side / 2, Side / 2) == stage.Player) place = next;
            Canvas.SetLeft(shapes[stage], place.X);
            Canvas.SetTop(shapes[stage], place.Y);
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
                Brush thing = tile.Wall ? null : tile.Bomb ? Brushes.Black : tile.RubbleLeft > 0 ? Brushes.Maroon : LootColours[(int)tile.Loot];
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
            if (shape.Tag == tile || (glides && what == stage)) return;
            shape.Tag = tile;
            TimeSpan slide = TimeSpan.FromMilliseconds(art != Art.SlidingSprites ? 0 : what == stage ? 120 : 300);
            shape.BeginAnimation(Canvas.LeftProperty, new DoubleAnimation(tile.X * Side, slide));
            shape.BeginAnimation(Canvas.TopProperty, new DoubleAnimation(tile.Y * Side, slide));
        }
    }
}
