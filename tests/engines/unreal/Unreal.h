// Stand-ins for the few parts of Unreal that the export uses. Each of those engine headers is mapped to this one.
#ifndef UNREAL_STAND_INS
#define UNREAL_STAND_INS

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#define UCLASS(...)
#define USTRUCT(...)
#define UFUNCTION(...)
#define UPROPERTY(...)
#define GENERATED_BODY()
#define TEXT(Literal) Literal
#define TCHAR_TO_UTF8(Text) (Text)

using int32 = std::int32_t;

class FString
{
public:
	FString(const char* From = "") : Text(From) {}
	const char* operator*() const { return Text.c_str(); }

private:
	std::string Text;
};

template <typename T>
class TArray
{
public:
	TArray() = default;
	TArray(std::initializer_list<T> From) : Items(From) {}
	T& AddDefaulted_GetRef() { return Items.emplace_back(); }
	const T* GetData() const { return Items.data(); }
	const T& operator[](int32 Index) const { return Items.at(static_cast<std::size_t>(Index)); }
	int32 Num() const { return static_cast<int32>(Items.size()); }
	const T* begin() const { return GetData(); }
	const T* end() const { return GetData() + Num(); }

private:
	std::vector<T> Items;
};

template <typename T>
using TUniquePtr = std::unique_ptr<T>;

template <typename T, typename TArgument>
TUniquePtr<T> MakeUnique(const TArgument& Argument)
{
	return std::make_unique<T>(Argument);
}

class UObject {};
class UBlueprintFunctionLibrary : public UObject {};
struct FTableRowBase {};

using FName = const char*;

// The engine also has a form with no name, which is fatal in a constructor.
template <typename T>
T* NewObject(UObject*, FName)
{
	return new T();
}

class UDataTable : public UObject
{
public:
	std::map<std::string, FTableRowBase*> Rows;

	template <typename T>
	T* FindRow(const char* Name, const char*) const
	{
		return static_cast<T*>(Rows.at(Name));
	}
};

struct FAISenseAffiliationFilter
{
	bool bDetectEnemies = false;
	bool bDetectNeutrals = false;
};

struct UAISenseConfig : UObject
{
	explicit UAISenseConfig(int OwnClass) : Class(OwnClass) {}
	int Class;
};

template <typename T>
T* Cast(UAISenseConfig* Config)
{
	return Config->Class == T().Class ? static_cast<T*>(Config) : nullptr;
}

struct UAISenseConfig_Sight : UAISenseConfig
{
	UAISenseConfig_Sight() : UAISenseConfig(1) {}
	float SightRadius = 0;
	float LoseSightRadius = 0;
	float PeripheralVisionAngleDegrees = 0;
	FAISenseAffiliationFilter DetectionByAffiliation;
};

struct UAISenseConfig_Hearing : UAISenseConfig
{
	UAISenseConfig_Hearing() : UAISenseConfig(2) {}
	float HearingRange = 0;
	FAISenseAffiliationFilter DetectionByAffiliation;
};

class UAIPerceptionComponent : public UObject
{
public:
	using FConfigs = std::map<int, UAISenseConfig*>;

	struct FIterator
	{
		FConfigs::const_iterator At;
		FConfigs::const_iterator End;
		explicit operator bool() const { return At != End; }
		void operator++() { ++At; }
		UAISenseConfig* operator*() const { return At->second; }
	};

	FConfigs Configs;
	bool bRegistered = true;
	int Updates = 0;

	FIterator GetSensesConfigIterator() const { return {Configs.begin(), Configs.end()}; }
	void ConfigureSense(UAISenseConfig& Config) { Configs[Config.Class] = &Config; }
	bool IsRegistered() const { return bRegistered; }
	void RequestStimuliListenerUpdate() { Updates += 1; }
};

#endif
