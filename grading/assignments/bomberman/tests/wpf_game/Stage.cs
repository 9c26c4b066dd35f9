using System;
using System.Collections.Generic;
using System.Linq;

namespace Quarry
{
    public enum Loot { None, Key, Door, Range, Bomb }

    public class Tile
    {
        public int X, Y, FuseLeft, FlameLeft, RubbleLeft, BombRange;
        public bool Block, Brick;
        public Loot Loot;

        public bool Wall => Block || Brick;
        public bool Bomb => FuseLeft > 0;
        public bool Flame => FlameLeft > 0;
    }

    public class Mob
    {
        public Tile At;
        public int Way;
        public bool Wanders;
    }

    // Ways are numbered left, right, up and down.
    public class Stage
    {
        public const int Width = 11, Height = 9;
        static readonly int[] Ways = { 0, 1, 2, 3 };

        readonly Random random = new Random();
        int bombs = 1, range = 1, ticks;
        bool hasKey;

        public readonly List<Tile> Tiles = new List<Tile>();
        public readonly List<Mob> Mobs = new List<Mob>();
        public Tile Player;
        public bool Won, Dead;

        public Stage()
        {
            for (int i = 0; i < Width * Height; i++)
            {
                int x = i % Width, y = i / Width;
                bool edge = x == 0 || y == 0 || x == Width - 1 || y == Height - 1;
                Tiles.Add(new Tile { X = x, Y = y, Block = edge || (x % 2 == 0 && y % 2 == 0) });
            }
            Player = Tiles[Width + 1];
            var free = Tiles.FindAll(tile => !tile.Block && tile.X + tile.Y > 3);
            var bricks = new List<Tile>();
            while (bricks.Count < 16) bricks.Add(Take(free));
            bricks.ForEach(tile => tile.Brick = true);
            foreach (Loot loot in new[] { Loot.Key, Loot.Door, Loot.Range, Loot.Range, Loot.Bomb, Loot.Bomb })
            {
                Take(bricks).Loot = loot;
            }
            free.RemoveAll(tile => tile.X + tile.Y < 8);
            for (int i = 0; i < 4; i++) AddMob(Take(free), i >= 2);
        }

        public void Step(int way)
        {
            Tile next = Next(Player, way);
            if (!next.Wall && !next.Bomb) Player = next;
            Meet();
        }

        public void Drop()
        {
            if (Player.Bomb || Tiles.Count(tile => tile.Bomb) >= bombs) return;
            Player.FuseLeft = 20;
            Player.BombRange = range;
        }

        // Every 100 ms.
        public void Tick()
        {
            if (++ticks % 4 == 0) Mobs.ForEach(Move);
            Tiles.ForEach(tile => tile.FlameLeft--);
            Tiles.ForEach(tile => tile.RubbleLeft--);
            foreach (Tile tile in Tiles)
            {
                if (tile.Bomb && --tile.FuseLeft == 0) Explode(tile);
            }
            Mobs.RemoveAll(mob => mob.At.Flame);
            Meet();
        }

        Tile Next(Tile tile, int way) => Tiles[tile.Y * Width + tile.X + new[] { -1, 1, -Width, Width }[way]];

        T Pick<T>(IList<T> choices) => choices[random.Next(choices.Count)];

        Tile Take(List<Tile> tiles)
        {
            Tile tile = Pick(tiles);
            tiles.Remove(tile);
            return tile;
        }

        void AddMob(Tile tile, bool wanders)
        {
            int[] open = Ways.Where(way => !Next(tile, way).Wall).ToArray();
            Mobs.Add(new Mob { At = tile, Wanders = wanders, Way = Pick(open.Length > 0 ? open : Ways) });
        }

        bool CanGo(Mob mob, int way)
        {
            Tile ahead = Next(mob.At, way);
            return !ahead.Wall && ahead.RubbleLeft <= 0 && !ahead.Bomb && Mobs.All(other => other.At != ahead);
        }

        void Move(Mob mob)
        {
            var sides = Ways.Where(way => way / 2 != mob.Way / 2 && CanGo(mob, way)).ToList();
            if (sides.Count > 0 && mob.Wanders && random.Next(3) == 0) mob.Way = Pick(sides);
            if (!CanGo(mob, mob.Way)) mob.Way ^= 1;
            if (CanGo(mob, mob.Way)) mob.At = Next(mob.At, mob.Way);
        }

        void Explode(Tile origin)
        {
            origin.FuseLeft = 0;
            Burn(origin);
            foreach (int way in Ways)
            {
                Tile reached = origin;
                for (int cells = 0; cells < origin.BombRange; cells++)
                {
                    reached = Next(reached, way);
                    if (reached.Block) break;
                    if (reached.Brick)
                    {
                        reached.Brick = false;
                        break;
                    }
                    if (reached.Bomb) Explode(reached);
                    Burn(reached);
                }
            }
        }

        static void Burn(Tile burnt)
        {
            burnt.FlameLeft = 10;
            if (burnt.Loot >= Loot.Range) burnt.Loot = Loot.None;
        }

        void Meet()
        {
            Dead = Player.Flame || Mobs.Any(mob => mob.At == Player);
            if (Player.Loot == Loot.Door)
            {
                Won = hasKey && !Dead;
                return;
            }
            if (Player.Loot == Loot.Key) hasKey = true;
            if (Player.Loot == Loot.Range) range++;
            if (Player.Loot == Loot.Bomb) bombs++;
            Player.Loot = Loot.None;
        }
    }
}
