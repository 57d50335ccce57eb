using System;
using System.Collections.Generic;

namespace Guardtune
{
    /// <summary>Mamdani inference with an exact centroid: how alarming a sighting is.</summary>
    internal sealed class Fuzzy
    {
        // Any other step of a condition is the index of a term.
        private const int Not = -1, And = -2, Or = -3;
        private static readonly string[] Inputs = { "distance", "bearing", "light", "speed" };
        private static readonly double[] GaussPoints = { 0.2113248654051871, 0.7886751345948129 };

        private readonly List<Shape> terms = new List<Shape>();
        private readonly List<Shape> outcomes = new List<Shape>();
        private readonly List<CompiledRule> rules = new List<CompiledRule>();
        private readonly double[] lowest = { 1e300, 1e300, 1e300, 1e300 };
        private readonly double[] highest = { -1e300, -1e300, -1e300, -1e300 };
        // The clip of each outcome before any rule fires.
        private readonly List<double> standing = new List<double>();
        // The heights at which two edges of outcomes cross.
        private readonly List<double> crossings = new List<double>();

        // Kept between calls, so that a tick does not allocate.
        private readonly double[] inputs = new double[4];
        private readonly Stack<double> stack = new Stack<double>();
        private readonly double[] clips, heights, lefts, rights;

        public Fuzzy(FuzzySection section)
        {
            var indices = new Dictionary<string, int> { { "not", Not }, { "and", And }, { "or", Or } };
            foreach (var term in section.terms)
            {
                var shape = new Shape(Array.IndexOf(Inputs, term.variable), term.points);
                var shapes = shape.Input < 0 ? outcomes : terms;
                indices[term.variable + "." + term.name] = shapes.Count;
                shapes.Add(shape);
                if (shape.Input < 0)
                {
                    standing.Add(term.name == "none" ? section.calm : 0);
                    continue;
                }
                lowest[shape.Input] = Math.Min(lowest[shape.Input], shape.A);
                highest[shape.Input] = Math.Max(highest[shape.Input], shape.D);
            }
            foreach (var rule in section.rules)
            {
                var steps = Array.ConvertAll(rule.condition, word => indices[word]);
                var outcome = indices["alarm." + rule.outcome];
                rules.Add(new CompiledRule { Steps = steps, Outcome = outcome, Weight = rule.weight });
            }
            FindCrossings();
            clips = new double[outcomes.Count];
            heights = new double[outcomes.Count + crossings.Count];
            lefts = new double[outcomes.Count];
            rights = new double[outcomes.Count];
        }

        /// <summary>From 0 to 1. Distance is a share of the detection radius, and bearing of half the fov.</summary>
        public double Alarm(double distance, double bearing, double light, double speed)
        {
            inputs[0] = distance;
            inputs[1] = bearing;
            inputs[2] = light;
            inputs[3] = speed;
            standing.CopyTo(clips);
            foreach (var rule in rules)
            {
                clips[rule.Outcome] = Math.Max(clips[rule.Outcome], rule.Weight * Strength(rule.Steps));
            }
            return Centroid();
        }

        private double Strength(int[] steps)
        {
            foreach (var step in steps)
            {
                switch (step)
                {
                    case Not: stack.Push(1 - stack.Pop()); break;
                    case And: stack.Push(Math.Min(stack.Pop(), stack.Pop())); break;
                    case Or: stack.Push(Math.Max(stack.Pop(), stack.Pop())); break;
                    default:
                        var input = terms[step].Input;
                        var clamped = Math.Min(Math.Max(inputs[input], lowest[input]), highest[input]);
                        stack.Push(terms[step].Membership(clamped));
                        break;
                }
            }
            return stack.Pop();
        }

        private void FindCrossings()
        {
            var edges = new List<double[]>();
            foreach (var shape in outcomes)
            {
                edges.Add(new[] { shape.A, shape.B });
                edges.Add(new[] { shape.D, shape.C });
            }
            for (var first = 0; first < edges.Count; first++)
            {
                for (var second = 0; second < first; second++)
                {
                    double below = edges[first][0] - edges[second][0], above = edges[first][1] - edges[second][1];
                    if (below * above < 0)
                    {
                        crossings.Add(below / (below - above));
                    }
                }
            }
        }

        // The figure is cut into level slices at each clip and crossing. Inside a slice its width is linear in the
        // height and its moment quadratic, so two Gauss points integrate both without error.
        private double Centroid()
        {
            crossings.CopyTo(heights);
            clips.CopyTo(heights, crossings.Count);
            Array.Sort(heights);
            double area = 0, moment = 0, bottom = 0;
            foreach (var top in heights)
            {
                foreach (var share in GaussPoints)
                {
                    var count = FindSpans(bottom, bottom + (top - bottom) * share);
                    var covered = double.NegativeInfinity;
                    for (var span = 0; span < count; span++)
                    {
                        var left = Math.Max(lefts[span], covered);
                        covered = Math.Max(rights[span], left);
                        area += (covered - left) * (top - bottom);
                        moment += (covered - left) * (top - bottom) * (left + covered);
                    }
                }
                bottom = top;
            }
            return area > 0 ? Math.Min(Math.Max(moment / (2 * area), 0), 1) : 0;
        }

        // Puts the ends at one height of each outcome that rises above the bottom in order, and counts them.
        private int FindSpans(double bottom, double height)
        {
            var count = 0;
            for (var index = 0; index < outcomes.Count; index++)
            {
                if (clips[index] > bottom)
                {
                    var shape = outcomes[index];
                    lefts[count] = shape.A + (shape.B - shape.A) * height;
                    rights[count++] = shape.D + (shape.C - shape.D) * height;
                }
            }
            Array.Sort(lefts, rights, 0, count);
            return count;
        }

        // A trapezoid that rises from A to B and falls from C to D.
        private sealed class Shape
        {
            public readonly int Input;
            public readonly double A, B, C, D;

            public Shape(int input, double[] points)
            {
                Input = input;
                A = points[0];
                B = points[1];
                C = points[points.Length - 2];
                D = points[points.Length - 1];
            }

            public double Membership(double x)
            {
                if (x < A || x > D)
                {
                    return 0;
                }
                return x < B ? (x - A) / (B - A) : x <= C ? 1 : (D - x) / (D - C);
            }
        }

        private struct CompiledRule
        {
            public int[] Steps;
            public int Outcome;
            public double Weight;
        }
    }
}
