using System;
using System.Security.Cryptography;

namespace Playgrade.Probe.StandIns;

[Replaces("System.Random")]
public static class Randoms {
  public static Random New() => new(Run.Current.Chance.Next());
  public static Random GetShared() => Run.Current.Chance;
}

[Replaces("System.Guid")]
public static class Guids {
  public static Guid NewGuid() => new(SecureRandoms.GetBytes(16));
}

[Replaces("System.Security.Cryptography.RandomNumberGenerator")]
public static class SecureRandoms {
  public static void GetBytes(RandomNumberGenerator _, byte[] bytes) => Fill(bytes);
  public static void Fill(Span<byte> bytes) => Run.Current.Chance.NextBytes(bytes);
  public static int GetInt32(int end) => Run.Current.Chance.Next(end);
  public static int GetInt32(int first, int end) => Run.Current.Chance.Next(first, end);

  public static byte[] GetBytes(int count) {
    byte[] bytes = new byte[count];
    Fill(bytes);
    return bytes;
  }
}
