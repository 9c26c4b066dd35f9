using System;
using System.Windows;
using System.Windows.Controls;
using System.Windows.Media;
using System.Windows.Media.Imaging;

namespace Tiles
{
    public enum Art { Letters, Colours, Pictures }

    public class Card
    {
        readonly Art art;

        public readonly FrameworkElement View;
        public int Face;
        public bool IsUp;

        public Card(Art art, Action<Card> choose)
        {
            this.art = art;
            if (art == Art.Pictures)
            {
                View = new Image { Stretch = Stretch.Fill };
                View.MouseLeftButtonDown += (sender, e) => choose(this);
            }
            else
            {
                var button = new Button { FontSize = 30 };
                button.Click += (sender, e) => choose(this);
                View = button;
            }
            View.Margin = new Thickness(4);
        }

        public void Turn(bool isUp)
        {
            IsUp = isUp;
            if (View is Image image) image.Source = Stripes(isUp ? Face + 1 : 0);
            else if (art == Art.Letters) ((Button)View).Content = isUp ? ((char)('A' + Face)).ToString() : "?";
            else ((Button)View).Background = new SolidColorBrush(isUp ? Color.FromRgb((byte)(25 * Face), 90, 40) : Colors.Navy);
        }

        // The number in binary, as four stripes.
        static BitmapSource Stripes(int number)
        {
            var shades = new byte[4];
            for (int bit = 0; bit < 4; bit++) shades[bit] = (byte)((number >> bit & 1) * 200);
            return BitmapSource.Create(4, 1, 96, 96, PixelFormats.Gray8, null, shades, 4);
        }
    }
}
