using System;
using System.IO;
using System.Resources;
using System.Threading;
using System.Web.UI;
using System.Windows;
using System.Windows.Controls;
using System.Windows.Input;
using System.Windows.Media;
using System.Windows.Media.Animation;

namespace Sampler
{
    // Each button tries one thing that the host has to get right.
    public partial class MainWindow : Window
    {
        static int presses;

        public MainWindow()
        {
            InitializeComponent();
            int clicks = 0;
            picture.MouseDown += (sender, e) => said.Text = ++clicks + " clicks";
            var texts = new ResourceManager("Sampler.Properties.Resources", GetType().Assembly);
            said.Text = texts.GetString("Motto") + ", " + File.ReadAllText(@"C:\Users\ann\Sampler\Art\words.txt");
            Offer("time", () =>
            {
                clocks.Start();
                turn.BeginAnimation(RotateTransform.AngleProperty, new DoubleAnimation(0, 180, TimeSpan.FromSeconds(2)));
            });
            Offer("roll", () => said.Text = ++presses + " " + Parts.Die.Roll() + " " + Guid.NewGuid());
            Offer("ask", () => said.Text = MessageBox.Show("Sure?", "", MessageBoxButton.YesNo).ToString());
            Offer("open", () =>
            {
                var shut = new Button { Content = "shut", IsCancel = true };
                new Window { Title = "Second", Width = 200, Height = 150, Content = shut }.ShowDialog();
                said.Text = "was shut";
            });
            Offer("sleep", () => { Thread.Sleep(1000); said.Text = "awake"; });
            Offer("save", () =>
            {
                var settings = new Settings();
                said.Text = ++settings.Saves + " " + File.Exists("score.txt");
                settings.Save();
                File.WriteAllText("score.txt", "9");
            });
            Offer("peek", () => said.Text = File.Exists("Z:" + Environment.GetEnvironmentVariable("OTHERS")).ToString());
            Offer("crash", () => said.Text = (new string[0])[presses]);
            Offer("hang", () => { while (presses == 0) { } });
            Offer("quit", Close);
            Offer("query", () => said.Text = System.Windows.Forms.MessageBox.Show("Go?", "", System.Windows.Forms.MessageBoxButtons.YesNo).ToString());
            Offer("note", () =>
            {
                File.AppendAllText(@"..\..\Art\words.txt", "!");
                said.Text = File.ReadAllText(@"..\..\Art\words.txt") + " " + Directory.Exists("Scores");
                Directory.CreateDirectory("Scores");
                File.WriteAllText(@"Scores\best.txt", "9");
            });
        }

        void Offer(string label, Action act)
        {
            var button = new Button { Content = label, Width = 80, Height = 30 };
            button.Click += (sender, e) => act();
            buttons.Children.Add(button);
        }

        void OnKey(object sender, KeyEventArgs e)
        {
            said.Text = e.Key + " " + Keyboard.IsKeyDown(Key.Left);
        }
    }
}
