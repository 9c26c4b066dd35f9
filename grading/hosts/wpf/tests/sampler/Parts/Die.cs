namespace Parts
{
    public static class Die
    {
        public static int Roll() { return new System.Random().Next(); }
    }
}
