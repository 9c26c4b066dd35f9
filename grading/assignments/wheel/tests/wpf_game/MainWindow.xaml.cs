using System;
using System.Globalization;
using System.Windows;
using System.Windows.Media;
using System.Windows.Media.Imaging;
using System.Windows.Shapes;
using System.Windows.Threading;

namespace Carousel
{
    // The tests change one expression or statement at a time. Some of them call the other ways of
    // drawing that are at the end.
    public partial class MainWindow : Window
    {
        const double Radius = 125;

        readonly Brush[] paints = { Brushes.Crimson, Brushes.RoyalBlue, Brushes.SeaGreen, Brushes.SlateGray, Brushes.Orange };
        readonly int[] amounts = { 1000, 100, 10, -500, 50 };
        readonly DispatcherTimer motor = new DispatcherTimer { Interval = TimeSpan.FromMilliseconds(30) };
        readonly Random random = new Random();
        double angle = 20, speed, friction;
        int money = 1000;
        bool over;
        string format = "'Money: '$0";

        public MainWindow()
        {
            InitializeComponent();
            motor.Tick += (sender, args) => Turn();
            DrawSectors(0);
            Turn();
            ShowMoney();
        }

        void DrawSectors(double from)
        {
            Face.Children.Clear();
            for (int index = 0; index < 5; index++)
            {
                var figure = new PathFigure { IsClosed = true };
                figure.Segments.Add(new LineSegment(OnRim(from + 72 * index), true));
                figure.Segments.Add(new ArcSegment(OnRim(from + 72 * index + 72), new Size(Radius, Radius), 0, false, SweepDirection.Clockwise, true));
                Face.Children.Add(new Path { Data = new PathGeometry(new[] { figure }), Fill = paints[index], Stroke = Brushes.White });
            }
        }

        static Point OnRim(double degrees)
        {
            return new Point(Radius * Math.Sin(degrees * Math.PI / 180), -Radius * Math.Cos(degrees * Math.PI / 180));
        }

        void Turn()
        {
            speed = Math.Max(0, speed - friction);
            angle = (angle + speed) % 360;
            Face.RenderTransform = new RotateTransform(-angle);
            if (speed > 0 || !motor.IsEnabled) return;
            motor.Stop();
            Pay();
        }

        void Pay()
        {
            int amount = amounts[(int)(angle / 72)];
            money += amount;
            Last.Text = "Last spin: $" + amount;
            ShowMoney();
            over = money <= 0;
            if (over) Banner.Text = "Game Over";
        }

        void ShowMoney()
        {
            Purse.Text = money.ToString(format, CultureInfo.InvariantCulture);
        }

        void Spin(object sender, RoutedEventArgs args)
        {
            if (motor.IsEnabled || over) return;
            speed = 17;
            friction = 0;
            motor.Start();
        }

        void Stop(object sender, RoutedEventArgs args)
        {
            if (!motor.IsEnabled) return;
            friction = 0.8;
        }

        void Restart(object sender, RoutedEventArgs args)
        {
            motor.Stop();
            speed = 0;
            money = 1000; over = false;
            Banner.Text = "";
            ShowMoney();
        }

        void DrawPicture()
        {
            var drawing = new DrawingVisual();
            using (DrawingContext context = drawing.RenderOpen())
            {
                context.PushTransform(new TranslateTransform(Radius, Radius));
                foreach (Path sector in Face.Children) context.DrawGeometry(sector.Fill, null, sector.Data);
            }
            var picture = new RenderTargetBitmap(250, 250, 96, 96, PixelFormats.Pbgra32);
            picture.Render(drawing);
            Face.Children.Clear();
            Face.Children.Add(new System.Windows.Controls.Image { Source = picture, Margin = new Thickness(-Radius, -Radius, 0, 0) });
        }

        void DrawNeedle()
        {
            Mark.Points = PointCollection.Parse("-5,10 5,10 0,-100");
            Mark.RenderTransform = new RotateTransform(angle);
        }
    }
}
