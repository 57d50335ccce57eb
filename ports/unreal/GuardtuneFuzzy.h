// Mamdani inference with an exact centroid: how alarming a sighting is. Plain C++14.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <map>
#include <string>
#include <utility>
#include <vector>

namespace guardtune
{
/** A word for a range of one variable: three points for a triangle, or four for a trapezoid. */
struct Term
{
	std::string variable;
	std::string name;
	std::vector<double> points;
};

/** Its condition is terms such as "distance.near", with each "and", "or" and "not" after its operands. */
struct Rule
{
	std::vector<std::string> condition;
	std::string outcome;
	double weight = 0;
};

class Fuzzy
{
public:
	/** Returns what is wrong with the terms and rules, or nothing. */
	std::string Load(const std::vector<Term>& terms, const std::vector<Rule>& written, double calm)
	{
		const std::array<std::string, 4> names = {{"distance", "bearing", "light", "speed"}};
		std::map<std::string, int> indices = {{"not", Not}, {"and", And}, {"or", Or}};
		std::map<std::string, std::size_t> outcomeIndices;
		for (const Term& term : terms)
		{
			const std::vector<double>& points = term.points;
			if (points.size() < 3)
			{
				return "the term " + term.name + " has too few points";
			}
			const auto input = static_cast<std::size_t>(std::find(names.begin(), names.end(), term.variable) - names.begin());
			const Shape shape = {input, points[0], points[1], points[points.size() - 2], points.back()};
			if (input == names.size())
			{
				outcomeIndices[term.name] = outcomes.size();
				outcomes.push_back(shape);
				standing.push_back(term.name == "none" ? calm : 0);
				continue;
			}
			indices[term.variable + "." + term.name] = static_cast<int>(inputTerms.size());
			inputTerms.push_back(shape);
			lowest[input] = std::min(lowest[input], shape.a);
			highest[input] = std::max(highest[input], shape.d);
		}
		for (const Rule& rule : written)
		{
			CompiledRule compiled = {{}, 0, rule.weight};
			int depth = 0;
			for (const std::string& word : rule.condition)
			{
				const auto step = indices.find(word);
				if (step == indices.end() || (depth += step->second >= 0 ? 1 : step->second == Not ? 0 : -1) < 1)
				{
					return "cannot read " + word + " in a rule";
				}
				compiled.steps.push_back(step->second);
			}
			if (depth != 1 || outcomeIndices.count(rule.outcome) == 0)
			{
				return "cannot read a rule for " + rule.outcome;
			}
			compiled.outcome = outcomeIndices[rule.outcome];
			rules.push_back(compiled);
		}
		FindCrossings();
		return {};
	}

	/** From 0 to 1, for a share of the detection radius, a share of half the field of view, light and metres a second. */
	double Alarm(const std::array<double, 4>& inputs)
	{
		clips = standing;
		for (const CompiledRule& rule : rules)
		{
			clips[rule.outcome] = std::max(clips[rule.outcome], rule.weight * Strength(rule, inputs));
		}
		return Centroid();
	}

private:
	/** Any other step of a condition is the index of a term. */
	enum Operator : int { Not = -1, And = -2, Or = -3 };

	/** A trapezoid that rises from a to b and falls from c to d. */
	struct Shape
	{
		std::size_t input;
		double a, b, c, d;

		double Membership(double x) const
		{
			if (x < a || x > d)
			{
				return 0;
			}
			return x < b ? (x - a) / (b - a) : x <= c ? 1 : (d - x) / (d - c);
		}
	};

	struct CompiledRule
	{
		std::vector<int> steps;
		std::size_t outcome;
		double weight;
	};

	double Strength(const CompiledRule& rule, const std::array<double, 4>& inputs)
	{
		stack.clear();
		for (const int step : rule.steps)
		{
			if (step >= 0)
			{
				const Shape& term = inputTerms[static_cast<std::size_t>(step)];
				const std::size_t input = term.input;
				stack.push_back(term.Membership(std::min(std::max(inputs[input], lowest[input]), highest[input])));
			}
			else if (step == Not)
			{
				stack.back() = 1 - stack.back();
			}
			else
			{
				const double other = stack.back();
				stack.pop_back();
				stack.back() = step == And ? std::min(stack.back(), other) : std::max(stack.back(), other);
			}
		}
		return stack.back();
	}

	void FindCrossings()
	{
		std::vector<std::pair<double, double>> edges;
		for (const Shape& shape : outcomes)
		{
			edges.emplace_back(shape.a, shape.b);
			edges.emplace_back(shape.d, shape.c);
		}
		for (std::size_t one = 0; one < edges.size(); ++one)
		{
			for (std::size_t other = 0; other < one; ++other)
			{
				const double below = edges[one].first - edges[other].first;
				const double above = edges[one].second - edges[other].second;
				if (below * above < 0)
				{
					crossings.push_back(below / (below - above));
				}
			}
		}
	}

	/**
	 * The figure is cut into level slices at each clip and crossing. Inside a slice its width is linear in the height
	 * and its moment quadratic, so two Gauss points integrate both without error.
	 */
	double Centroid()
	{
		heights = crossings;
		heights.insert(heights.end(), clips.begin(), clips.end());
		std::sort(heights.begin(), heights.end());
		double area = 0;
		double moment = 0;
		double bottom = 0;
		for (const double top : heights)
		{
			for (const double share : {0.2113248654051871, 0.7886751345948129})
			{
				FindSpans(bottom, bottom + (top - bottom) * share);
				double covered = -1e300;
				for (const auto& span : spans)
				{
					const double left = std::max(span.first, covered);
					covered = std::max(span.second, left);
					area += (covered - left) * (top - bottom);
					moment += (covered - left) * (top - bottom) * (left + covered);
				}
			}
			bottom = top;
		}
		return area > 0 ? std::min(std::max(moment / (2 * area), 0.0), 1.0) : 0;
	}

	/** The ends at one height of each outcome that rises above `bottom`, from left to right. */
	void FindSpans(double bottom, double height)
	{
		spans.clear();
		for (std::size_t index = 0; index < outcomes.size(); ++index)
		{
			const Shape& shape = outcomes[index];
			if (clips[index] > bottom)
			{
				spans.emplace_back(shape.a + (shape.b - shape.a) * height, shape.d + (shape.c - shape.d) * height);
			}
		}
		std::sort(spans.begin(), spans.end());
	}

	std::vector<Shape> inputTerms;
	std::vector<Shape> outcomes;
	std::vector<CompiledRule> rules;
	std::array<double, 4> lowest = {{1e300, 1e300, 1e300, 1e300}};
	std::array<double, 4> highest = {{-1e300, -1e300, -1e300, -1e300}};
	/** The clip of each outcome before any rule fires. */
	std::vector<double> standing;
	/** The heights at which two edges of outcomes cross. */
	std::vector<double> crossings;

	// Kept between calls, so that a tick does not allocate.
	std::vector<double> clips;
	std::vector<double> stack;
	std::vector<double> heights;
	std::vector<std::pair<double, double>> spans;
};
} // namespace guardtune
