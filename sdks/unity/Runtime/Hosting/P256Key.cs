#nullable enable
using System;
using System.Globalization;
using System.Numerics;
using System.Security.Cryptography;

namespace Muster
{
#if !UNITY_2022_3_OR_NEWER && !MUSTER_UNITY_P256
    /// <summary>Checks ES256 signatures.</summary>
    internal sealed class P256Key
    {
        private readonly ECParameters _key;

        public P256Key(byte[] x, byte[] y) =>
            _key = new ECParameters { Curve = ECCurve.NamedCurves.nistP256, Q = new ECPoint { X = x, Y = y } };

        public bool Verifies(byte[] message, byte[] signature)
        {
            try
            {
                using var ecdsa = ECDsa.Create(_key);
                return ecdsa.VerifyData(message, signature, HashAlgorithmName.SHA256);
            }
            catch (CryptographicException)
            {
                return false;
            }
        }
    }
#else
    /// <summary>
    /// Checks ES256 signatures by hand. <c>ECDsa.Create</c> is not implemented in Mono, on which Unity's class library is
    /// built, and a Unity package cannot depend on NuGet's. It handles nothing secret, so it need not run in constant time.
    /// </summary>
    internal sealed class P256Key
    {
        // The curve y² = x³ - 3x + B modulo P, whose point G has the order N.
        private static readonly BigInteger P = Hex("ffffffff00000001000000000000000000000000ffffffffffffffffffffffff");
        private static readonly BigInteger B = Hex("5ac635d8aa3a93e7b3ebbd55769886bc651d06b0cc53b0f63bce3c3e27d2604b");
        private static readonly BigInteger N = Hex("ffffffff00000000ffffffffffffffffbce6faada7179e84f3b9cac2fc632551");
        private static readonly Point G = new(
            Hex("6b17d1f2e12c4247f8bce6e563a440f277037d812deb33a0f4a13945d898c296"),
            Hex("4fe342e2fe1a7f9b8ee7eb4a7c0f9e162bce33576b315ececbb6406837bf51f5"),
            1);

        private readonly Point _key;

        public P256Key(byte[] x, byte[] y) => _key = new Point(NumberIn(x, 0, x.Length), NumberIn(y, 0, y.Length), 1);

        private bool IsOnCurve => Modulo(_key.Y * _key.Y - _key.X * _key.X * _key.X + 3 * _key.X - B).IsZero;

        public bool Verifies(byte[] message, byte[] signature)
        {
            if (signature.Length != 64 || !IsOnCurve) return false;
            var (r, s) = (NumberIn(signature, 0, 32), NumberIn(signature, 32, 32));
            if (r.IsZero || r >= N || s.IsZero || s >= N) return false;
            using var sha256 = SHA256.Create();
            var inverse = BigInteger.ModPow(s, N - 2, N);
            var (ofG, ofKey) = (NumberIn(sha256.ComputeHash(message), 0, 32) * inverse % N, r * inverse % N);
            var sum = new Point(0, 1, 0);
            for (var bit = 255; bit >= 0; bit--)
            {
                sum = Add(sum, sum);
                if (!(ofG >> bit).IsEven) sum = Add(sum, G);
                if (!(ofKey >> bit).IsEven) sum = Add(sum, _key);
            }
            return !sum.Z.IsZero && sum.X * BigInteger.ModPow(sum.Z, P - 2, P) % P % N == r;
        }

        /// <summary>The complete addition law, which needs no case for doubling or for the point at infinity.</summary>
        private static Point Add(Point a, Point b)
        {
            var (xx, yy, zz) = (a.X * b.X % P, a.Y * b.Y % P, a.Z * b.Z % P);
            var (xy, xz, yz) = ((a.X * b.Y + b.X * a.Y) % P, (a.X * b.Z + b.X * a.Z) % P, (a.Y * b.Z + b.Y * a.Z) % P);
            var shift = 3 * (B * zz - xz) % P;
            var (plus, minus, u, v) = (yy + shift, yy - shift, 3 * (B * xz - xx - 3 * zz) % P, 3 * (xx - zz));
            return new Point(Modulo(xy * minus - yz * u), Modulo(v * u + plus * minus), Modulo(yz * plus + xy * v));
        }

        private static BigInteger Modulo(BigInteger number) => (number % P + P) % P;

        private static BigInteger Hex(string digits) =>
            BigInteger.Parse($"0{digits}", NumberStyles.HexNumber, CultureInfo.InvariantCulture);

        private static BigInteger NumberIn(byte[] bytes, int start, int length) =>
            new(bytes.AsSpan(start, length), isUnsigned: true, isBigEndian: true);

        /// <summary>The point (X / Z, Y / Z).</summary>
        private readonly struct Point
        {
            public readonly BigInteger X, Y, Z;

            public Point(BigInteger x, BigInteger y, BigInteger z) => (X, Y, Z) = (x, y, z);
        }
    }
#endif
}
