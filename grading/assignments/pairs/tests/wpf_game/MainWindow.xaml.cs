using System;
using System.Collections.Generic;
using System.Linq;
using System.Windows;
using System.Windows.Threading;

namespace Tiles
{
    public partial class MainWindow : Window
    {
        readonly List<Card> cards = new List<Card>();
        readonly Random random = new Random();
        readonly DispatcherTimer peek = new DispatcherTimer { Interval = TimeSpan.FromMilliseconds(600) };
        readonly Art art = default(Art);
        Card first, second;
        int found;

        public MainWindow()
        {
            InitializeComponent();
            if (art == Art.Pictures) Again.Content = "Uusi peli";
            Table.Columns = 5;
            while (cards.Count < 20) cards.Add(new Card(art, Choose));
            cards.ForEach(card => Table.Children.Add(card.View));
            peek.Tick += (sender, e) => TurnBack();
            Deal();
        }

        void OnAgain(object sender, RoutedEventArgs e)
        {
            found = 0;
            Deal();
        }

        void Deal()
        {
            peek.Stop();
            first = second = null;
            int dealt = 0;
            foreach (Card card in cards.OrderBy(one => random.Next()))
            {
                card.Face = dealt++ / 2;
                card.Turn(false);
            }
            Status.Text = "Find every pair";
        }

        void Choose(Card card)
        {
            if (card.IsUp || second != null) return;
            card.Turn(true);
            if (first == null)
            {
                first = card;
                return;
            }
            second = card;
            if (first.Face == second.Face) Keep();
            else peek.Start();
        }

        void Keep()
        {
            second = first = null;
            if (++found == 10) Celebrate();
        }

        void Celebrate()
        {
            if (art == Art.Colours) MessageBox.Show("Well done!");
            else Status.Text = art == Art.Pictures ? "Voitit!" : "You win!";
        }

        void TurnBack()
        {
            peek.Stop();
            first.Turn(false);
            second.Turn(false);
            first = null;
            second = null;
        }
    }
}
