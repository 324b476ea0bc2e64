"""The public names of MindSpore 2.7.1 and NumPy 1.26.4.

They tell a missing feature from a misspelling. scripts/list-upstream-names writes this file.
"""

NAMES = {
    "MindSpore": {
        "mindspore": """
Accuracy BackupAndRestore BleuScore COMPATIBLE COOTensor CSRTensor Callback CheckpointConfig Cifar100ToMR Cifar10ToMR
ConfusionMatrix ConfusionMatrixMetric ConvertModelUtils ConvertNetUtils CosineSimilarity CsvToMR DatasetHelper Dice
DynamicLossScaleManager EarlyStopping EnvProfiler Event ExitByRequest F1 FAILED Fbeta FileReader FileWriter
FixedLossScaleManager FlopsUtilizationCollector GRAPH_MODE Generator HausdorffDistance History ImageNetToMR Int
JitConfig LAX LambdaCallback Layout LearningRateScheduler Loss LossMonitor LossScaleManager MAE MSE MeanSurfaceDistance
MemPool Metric MindPage MnistToMR Model ModelCheckpoint Node NodeType OcclusionSensitivity OnRequestExit PYNATIVE_MODE
ParallelMode Parameter ParameterTuple Perplexity PluggableAllocator Precision Profiler QuantDtype ROC RSCPluginHandle
Recall ReduceLROnPlateau RootMeanSquareDistance RowTensor RunContext STRICT SUCCESS ScopedValue SparseTensor Stream
StreamCtx SummaryCollector SummaryLandscape SummaryRecord Symbol SymbolTree TFRecordToMR TFTCommValue Tensor TensorType
TimeMonitor Top1CategoricalAccuracy Top5CategoricalAccuracy TopKCategoricalAccuracy TrainFaultTolerance Type
absolute_import amp arg_dtype_cast arg_handler async_ckpt_thread_status auc bfloat16 bool bool_ boost
build_searched_strategy build_train_network byte cdouble cfloat ckpt_to_safetensors comm_exec_order_check common
communication communication_stream complex128 complex64 connect_network_with_dataset constexpr context current_stream
data_sink dataset default_config default_generator default_stream device_context device_manager dispatch_threads_num
double dryrun dtype dtype_to_nptype dtype_to_pytype empty_cache enable_dynamic experimental export export_split_mindir
float float16 float32 float64 float8_e4m3fn float8_e5m2 float_ flops_collection from_dlpack from_numpy
get_algo_parameters get_auto_parallel_context get_ckpt_path_with_strategy get_context get_current_device get_grad
get_level get_log_config get_metric_fn get_obj_module_and_name_info get_ps_context get_py_obj_dtype get_rng_state
get_sdc_detect_result get_seed grad graph hal half hifloat8 initial_seed int int16 int32 int64 int8 int_ intc intp
is_invalid_or_jit_forbidden_method is_jit_forbidden_module is_tensor jacfwd jacrev jit jit_class jvp launch_blocking
lazy_inline list_ load load_checkpoint load_checkpoint_async load_distributed_checkpoint load_mindir
load_obf_params_into_net load_param_into_net load_segmented_checkpoints log long manual_seed max_memory_allocated
max_memory_reserved memory_allocated memory_replay memory_reserved memory_stats memory_summary merge_pipeline_strategys
merge_sliced_parameter mindio_preload mindrecord mint ms_memory_recycle mutable names nn no_inline number numpy
obfuscate_ckpt onnx ops parallel parameter_broadcast profiler pytype_to_dtype qint4x2 rank_list_for_transform
rearrange_inputs recompute reset_algo_parameters reset_auto_parallel_context reset_max_memory_allocated
reset_max_memory_reserved reset_peak_memory_stats reset_ps_context reshard restore_group_info_list rewrite run_check
runtime runtime_execution_order_check safeguard safetensors_to_ckpt save_checkpoint save_mindir sdc_detect_start
sdc_detect_stop seed set_algo_parameters set_auto_parallel_context set_context set_cpu_affinity set_cur_stream
set_dec_mode set_deterministic set_device set_dump set_enc_key set_enc_mode set_kernel_launch_capture
set_kernel_launch_group set_memory set_mindio_server_info set_ps_context set_recursion_limit set_rng_state set_seed
shard short single stress_detect string sync_pipeline_shared_parameters synchronize tensor tensor_type to_dlpack tools
train transform_checkpoint_by_rank transform_checkpoints tuple_ type_none ubyte uint uint16 uint32 uint64 uint8 uintc
uintp unified_safetensors use_mem_pool ushort utils value_and_grad version vjp vmap
""",
        "mindspore.amp": """
ABC AllFinite AscendEnvChecker DynamicLossScaleManager DynamicLossScaler FixedLossScaleManager LossScaleManager
LossScaler MSContext NPUClearFloatStatusV2 NPUGetFloatStatusV2 Parameter StaticLossScaler Tensor absolute_import
abstractmethod all_finite auto_mixed_precision build_train_network constexpr custom_mixed_precision get_black_list
get_white_list jit jit_class mutable
""",
        "mindspore.common": """
COOTensor CSRTensor Generator Int JitConfig Parameter ParameterTuple QuantDtype RowTensor RowTensorInner SparseTensor
Symbol Tensor TensorType Type absolute_import api bfloat16 bool bool_ byte cdouble cfloat complex128 complex64
default_generator double dtype dtype_to_nptype dtype_to_pytype dump dynamic_shape enable_dynamic file_system float
float16 float32 float64 float8_e4m3fn float8_e5m2 float_ flops_collection from_numpy generator get_py_obj_dtype
get_rng_state get_seed half hifloat8 hook_handle initial_seed initializer int int16 int32 int64 int8 int_ intc intp
is_tensor jit jit_class jit_config jit_context jit_trace lazy_inline list_ load_mindir long manual_seed mindio_preload
mindir_util ms_memory_recycle mutable no_inline number parameter pytype_to_dtype qint4x2 recompute save_mindir seed
set_dump set_mindio_server_info set_recursion_limit set_rng_state set_seed short single sparse_tensor string symbol
tensor tensor_type tuple_ type_none ubyte uint uint16 uint32 uint64 uint8 uintc uintp ushort
""",
        "mindspore.common.initializer": """
Constant Dirac HeNormal HeUniform Identity Initializer Normal One Orthogonal Sparse Tensor TruncatedNormal Uniform
VarianceScaling XavierNormal XavierUniform Zero absolute_import get_seed initializer reduce
""",
        "mindspore.communication": """
GlobalComm HCCL_WORLD_COMM_GROUP MCCL_WORLD_COMM_GROUP NCCL_WORLD_COMM_GROUP comm_func create_group destroy_group
get_comm_name get_group_rank_from_world_rank get_group_size get_local_rank get_local_rank_size get_process_group_ranks
get_rank get_world_rank_from_group_rank init management release
""",
        "mindspore.context": """
COMPATIBLE CollectiveManager DEBUG FunctionType GRAPH_MODE K_CONTEXT LAX MSContext PYNATIVE_MODE ParallelMode RELEASE
STRICT absolute_import args_type_check get_auto_parallel_context get_context get_jit_config get_ps_context
is_initialized ms_ctx_param namedtuple reset_auto_parallel_context reset_ps_context set_auto_parallel_context
set_context set_ps_context
""",
        "mindspore.dataset": """
AGNewsDataset AmazonReviewDataset AudioBaseDataset BatchDataset BatchInfo BlockReleasePair BucketBatchByLengthDataset
BuiltinSampler CLUEDataset CMUArcticDataset CSVDataset Caltech101Dataset Caltech256Dataset CelebADataset Cifar100Dataset
Cifar10Dataset CityscapesDataset CoNLL2000Dataset CocoDataset ConcatDataset DBpediaDataset DE_C_INTER_SENTENCEPIECE_MODE
DIV2KDataset DSCallback Dataset DatasetCache DebugHook DeserializedDataset DictIterator DistributedSampler DummyIterator
EMnistDataset EnWik9Dataset Enum ErrorSamplesMode ExceptionHandler FakeImageDataset FashionMnistDataset FilterDataset
FlickrDataset Flowers102Dataset Food101Dataset FuncWrapper GTZANDataset GeneratorDataset GeneratorType GetOffloadModel
IMDBDataset ITERATORS_LIST IWSLT2016Dataset IWSLT2017Dataset ImageFolderDataset Implementation IterSampler KITTIDataset
KMnistDataset LFWDataset LJSpeechDataset LSUNDataset LibriTTSDataset LineReader ManifestDataset MapDataset
MappableDataset MindDataset MnistDataset Multi30kDataset NumpySlicesDataset OBSMindDataset OffloadToManualOffloadMode
OmniglotDataset PKSampler PaddedBatchDataset PaddedDataset PennTreebankDataset PhotoTourDataset Places365Dataset
ProjectDataset QMnistDataset RandomDataset RandomSampler RenameDataset RenderedSST2Dataset RepeatDataset SBDataset
SBUDataset SQuADDataset SST2Dataset STL10Dataset SUN397Dataset SVHNDataset Sampler Schema SemeionDataset
SentencePieceModel SequentialSampler Shuffle ShuffleDataset ShuffleToShuffleMode SkipDataset SogouNewsDataset
SourceDataset SpeechCommandsDataset SubsetRandomSampler SubsetSampler SyncWaitDataset TFRecordDataset TakeDataset
TedliumDataset TextBaseDataset TextFileDataset ToNumpy TransferDataset TupleIterator UDPOSDataset USPSDataset
UnionBaseDataset VOCDataset VisionBaseDataset WIDERFaceDataset WaitedDSCallback WeightedRandomSampler WikiTextDataset
WorkerTarget YahooAnswersDataset YelpReviewDataset YesNoDataset ZipDataset c_transforms callback check_add_column
check_batch check_bucket_batch_by_length check_concat check_device_send check_dict_iterator check_filter
check_iterator_cleanup check_map check_output_shape check_padded_batch check_project check_rename check_repeat
check_save check_schema check_shuffle check_skip check_split check_sync_update check_sync_wait check_take
check_to_device_send check_total_batch check_tuple_iterator check_zip check_zip_dataset close_worker compare config core
debug deserialize encrypt engine get_callback_timeout get_debug_mode get_enable_shared_mem get_enable_watchdog
get_error_samples_mode get_group_size get_multiprocessing_start_method get_multiprocessing_timeout_interval
get_num_parallel_workers get_seed get_video_backend import_module mstype_to_detype py_transforms replace_none samplers
select_sampler serialize set_seed set_video_backend show shuffle_to_shuffle_mode sync_wait_for_dataset text to_list
transforms utils validator vision worker_is_alive zip
""",
        "mindspore.dataset.transforms": """
Compose Concatenate Duplicate Fill Mask OneHot PadEnd Plugin RandomApply RandomChoice RandomOrder Relational Slice
TypeCast Unique c_transforms not_random py_transforms py_transforms_util transforms validators
""",
        "mindspore.dataset.vision": """
AdjustBrightness AdjustContrast AdjustGamma AdjustHue AdjustSaturation AdjustSharpness Affine AutoAugment
AutoAugmentPolicy AutoContrast Border BoundingBoxAugment CenterCrop ConvertColor ConvertMode Crop CutMixBatch CutOut
Decode DecodeVideo Equalize Erase FiveCrop GaussianBlur Grayscale HWC2CHW HorizontalFlip HsvToRgb ImageBatchFormat
ImageReadMode Inter Invert LinearTransformation MixUp MixUpBatch Normalize NormalizePad Pad PadToSize Perspective
Posterize RandAugment RandomAdjustSharpness RandomAffine RandomAutoContrast RandomColor RandomColorAdjust RandomCrop
RandomCropDecodeResize RandomCropWithBBox RandomEqualize RandomErasing RandomGrayscale RandomHorizontalFlip
RandomHorizontalFlipWithBBox RandomInvert RandomLighting RandomPerspective RandomPosterize RandomResize
RandomResizeWithBBox RandomResizedCrop RandomResizedCropWithBBox RandomRotation RandomSelectSubpolicy RandomSharpness
RandomSolarize RandomVerticalFlip RandomVerticalFlipWithBBox Rescale Resize ResizeWithBBox ResizedCrop RgbToHsv Rotate
SliceMode SlicePatches Solarize TenCrop ToNumpy ToPIL ToTensor ToType TrivialAugmentWide UniformAugment VerticalFlip
VideoDecoder c_transforms encode_jpeg encode_png get_image_num_channels get_image_size not_random py_transforms
py_transforms_util read_file read_image read_video read_video_timestamps transforms utils validators write_file
write_jpeg write_png
""",
        "mindspore.experimental": """
MapParameter absolute_import map_parameter optim
""",
        "mindspore.experimental.optim": """
ASGD Adadelta Adagrad Adam AdamW Adamax NAdam Optimizer RAdam RMSprop Rprop SGD absolute_import adadelta adagrad adam
adamax adamw asgd lr_scheduler nadam optimizer radam rmsprop rprop sgd
""",
        "mindspore.experimental.optim.lr_scheduler": """
ConstantLR CosineAnnealingLR CosineAnnealingWarmRestarts Counter CyclicLR ExponentialLR LRScheduler LambdaLR LinearLR
MultiStepLR MultiplicativeLR Optimizer Parameter PolynomialLR ReduceLROnPlateau SequentialLR StepLR Tensor bisect_right
jit_class
""",
        "mindspore.mint": """
Tensor abs absolute_import acos acosh add addbmm addcdiv addcmul addmm addmv all allclose amax amin any arange arccos
arccosh arcsin arcsinh arctan arctan2 arctanh argmax argmin argsort asin asinh atan atan2 atanh baddbmm batch_norm_elemt
batch_norm_gather_stats_with_counts batch_norm_stats bernoulli bincount bitwise_and bitwise_not bitwise_or bitwise_xor
bmm broadcast_to cat cdist cdist_ ceil chunk clamp clip clone concat constexpr conv2d cos cosh count_nonzero cross
cummax cummin cumprod cumsum diag diff distributed div divide dot dstack einsum empty empty_like eq equal equal_ext_op
erf erfc erfinv exp exp2 expm1 eye fix flatten flip float_power floor floor_divide fmod frac full full_like functional
gather gcd ge greater greater_equal gt histc hstack imag index_add index_select inverse isclose isfinite isinf isnan
isneginf item kthvalue le lerp less less_equal linalg linspace log log10 log1p log2 logaddexp logaddexp2 logical_and
logical_not logical_or logical_xor logsumexp lt masked_select matmul max maximum mean median meshgrid min minimum mm mul
multinomial mv nan_to_num nansum narrow ne neg negative nn nonzero norm normal not_equal ones ones_like optim outer
permute polar pow prod rand rand_like randint randint_like randn randn_like randperm ravel real reciprocal remainder
repeat_interleave reshape roll round rsqrt scatter scatter_add searchsorted select sigmoid sign sin sinc sinh softmax
softmax_ext sort special split sqrt square squeeze squeeze_impl stack std std_mean sub sum swapaxes t take tan tanh tile
topk trace transpose triangular_solve tril triu trunc unbind unique unique_consecutive unsqueeze var var_mean where
xlogy zeros zeros_like
""",
        "mindspore.mint.linalg": """
absolute_import inv matrix_norm norm qr vector_norm
""",
        "mindspore.mint.nn": """
AdaptiveAvgPool1d AdaptiveAvgPool2d AdaptiveAvgPool3d AdaptiveMaxPool1d AdaptiveMaxPool2d AvgPool1d AvgPool2d AvgPool3d
BCELoss BCEWithLogitsLoss BatchNorm1d BatchNorm2d BatchNorm3d Cell ConstantPad1d ConstantPad2d ConstantPad3d Conv1d
Conv2d Conv3d ConvTranspose2d CrossEntropyLoss Dropout Dropout2d ELU Embedding F Flatten Fold GELU GLU GroupNorm
Hardshrink Hardsigmoid Hardswish Hardtanh Identity KLDivLoss L1Loss LayerNorm Linear LogSigmoid LogSoftmax MSELoss
MaxPool2d MaxUnpool2d Mish NLLLoss PReLU PixelShuffle ReLU ReLU6 ReflectionPad1d ReflectionPad2d ReflectionPad3d
ReplicationPad1d ReplicationPad2d ReplicationPad3d SELU SiLU Sigmoid SmoothL1Loss SoftMarginLoss Softmax Softshrink
SyncBatchNorm Tanh Threshold Unfold Upsample UpsamplingBilinear2d UpsamplingNearest2d ZeroPad1d ZeroPad2d ZeroPad3d
absolute_import cross_entropy functional kl_div_ext layer mse_loss_ext nllloss upsample_bilinear2d_op
upsample_nearest2d_op
""",
        "mindspore.mint.nn.functional": """
absolute_import adaptive_avg_pool1d adaptive_avg_pool2d adaptive_avg_pool3d adaptive_avg_pool3d_ext adaptive_max_pool1d
adaptive_max_pool2d avg_pool1d avg_pool2d avg_pool3d batch_norm binary_cross_entropy binary_cross_entropy_with_logits
broadcast_to clamp conv1d conv2d conv3d conv_transpose2d cross_entropy dropout dropout2d elu elu_ elu_ext embedding
flatten fold gelu glu grid_sample group_norm hardshrink hardsigmoid hardswish hardtanh hardtanh_ hardtanh_op inplace_elu
inplace_silu interpolate kl_div l1_loss layer_norm leaky_relu linear log_softmax logsigmoid max_pool2d max_unpool2d mish
mse_loss nll_loss norm_ext normalize one_hot pad pixel_shuffle prelu relu relu6 relu_ selu sigmoid sigmoid_ silu
silu_func smooth_l1_loss soft_margin_loss softmax softplus softshrink tanh threshold threshold_ threshold_op unfold
upsample
""",
        "mindspore.mint.optim": """
Adam AdamW SGD absolute_import adam adamw sgd
""",
        "mindspore.mint.special": """
absolute_import erfc exp2 expm1 log1p log_softmax round round_op sinc
""",
        "mindspore.nn": """
ASGD Accuracy AdaFactor AdaMax AdaSumByDeltaWeightWrapCell AdaSumByGradWrapCell Adadelta Adagrad Adam AdamOffload
AdamWeightDecay AdaptiveAvgPool1d AdaptiveAvgPool2d AdaptiveAvgPool3d AdaptiveMaxPool1d AdaptiveMaxPool2d
AdaptiveMaxPool3d AvgPool1d AvgPool1dExt AvgPool2d AvgPool2dExt AvgPool3d AvgPool3dExt BCELoss BCEWithLogitsLoss
BatchNorm1d BatchNorm2d BatchNorm3d BiDense BleuScore CELU CTCLoss Cell CellDict CellList CentralCrop ChannelShuffle
ClipByNorm ConfusionMatrix ConfusionMatrixMetric ConstantPad1d ConstantPad2d ConstantPad3d Conv1d Conv1dTranspose Conv2d
Conv2dBnAct Conv2dThor Conv2dTranspose Conv3d Conv3dTranspose CosineDecayLR CosineEmbeddingLoss CosineSimilarity
CrossEntropyLoss Dense DenseBnAct DenseThor DiGamma Dice DiceLoss DistributedGradReducer Dropout Dropout1d Dropout2d
Dropout2dExt Dropout3d DropoutExt DynamicLossScaleUpdateCell ELU Embedding EmbeddingExt EmbeddingLookup
EmbeddingLookupThor EmbeddingThor ExponentialDecayLR F1 FTRL FastGelu Fbeta FixedLossScaleUpdateCell Flatten FocalLoss
ForwardValueAndGrad FractionalMaxPool2d FractionalMaxPool3d GELU GLU GRU GRUCell GaussianNLLLoss GetNextSingleOp
GradAccumulationCell GraphCell GroupNorm HShrink HSigmoid HSwish Hardtanh HausdorffDistance HingeEmbeddingLoss HuberLoss
IGamma Identity ImageGradients InstanceNorm1d InstanceNorm2d InstanceNorm3d InverseDecayLR Jvp KLDivLoss L1Loss
L1LossExt L1Regularizer LARS LBeta LGamma LPPool1d LPPool2d LRN LSTM LSTMCell Lamb LayerNorm LayerNormExt LazyAdam
LeakyReLU Linear LogSigmoid LogSoftmax LogSoftmaxExt Loss LossBase MAE MAELoss MSE MSELoss MSSSIM MarginRankingLoss
MatDet MatInverse MatMul MatrixDiag MatrixDiagPart MatrixSetDiag MaxPool1d MaxPool2d MaxPool2dExt MaxPool3d MaxUnpool1d
MaxUnpool2d MaxUnpool3d MeanSurfaceDistance Metric MicroBatchInterleaved Mish Moments Momentum MultiClassDiceLoss
MultiFieldEmbeddingLookup MultiLabelSoftMarginLoss MultiMarginLoss MultiheadAttention MultilabelMarginLoss NLLLoss
NaturalExpDecayLR Norm OcclusionSensitivity OneHot OptTFTWrapper Optimizer PReLU PReLUExt PSNR Pad ParameterUpdate
Perplexity PipelineCell PipelineGradReducer PixelShuffle PixelUnshuffle PoissonNLLLoss PolynomialDecayLR Precision
ProximalAdagrad RMSELoss RMSProp RNN RNNCell ROC RReLU Range ReLU ReLU6 Recall ReduceLogSumExp ReflectionPad1d
ReflectionPad2d ReflectionPad3d ReplicationPad1d ReplicationPad2d ReplicationPad3d Roll RootMeanSquareDistance Rprop SGD
SSIM SampledSoftmaxLoss SeLU SequentialCell SiLU Sigmoid SmoothL1Loss SoftMarginLoss SoftShrink Softmax Softmax2d
SoftmaxCrossEntropyWithLogits Softmin Softsign SparseTensorDenseMatmul SparseToDense SyncBatchNorm Tanh Tanhshrink
Threshold TimeDistributed Top1CategoricalAccuracy Top5CategoricalAccuracy TopKCategoricalAccuracy TrainOneStepCell
TrainOneStepWithLossScaleCell Transformer TransformerDecoder TransformerDecoderLayer TransformerEncoder
TransformerEncoderLayer Tril TripletMarginLoss TripletMarginWithDistanceLoss Triu Unflatten Unfold Upsample
VirtualDatasetCellTriple Vjp WarmUpLR WithEvalCell WithGradCell WithLossCell ZeroPad2d absolute_import auc cell
cosine_decay_lr dynamic_lr exponential_decay_lr get_activation get_metric_fn get_metrics grad inverse_decay_lr layer
learning_rate_schedule loss metrics names natural_exp_decay_lr no_init_parameters optim piecewise_constant_lr
polynomial_decay_lr probability rearrange_inputs sparse thor utils warmup_lr wrap
""",
        "mindspore.nn.probability.distribution": """
Bernoulli Beta Categorical Cauchy Distribution Exponential Gamma Geometric Gumbel HalfNormal Laplace LogNormal Logistic
Normal Poisson StudentT TransformedDistribution Uniform bernoulli beta categorical cauchy distribution exponential gamma
geometric gumbel half_normal laplace log_normal logistic normal poisson student_t transformed_distribution uniform
""",
        "mindspore.numpy": """
NINF PINF abs absolute absolute_import add amax amin append apply_along_axis apply_over_axes arange arccos arccosh
arcsin arcsinh arctan arctan2 arctanh argmax argmin argwhere around array array_creations array_creations_module
array_equal array_equiv array_ops array_ops_module array_split array_str asarray asfarray atleast_1d atleast_2d
atleast_3d average bartlett bincount bitwise_and bitwise_not bitwise_or bitwise_xor blackman bool_ broadcast_arrays
broadcast_to cbrt ceil choose clip column_stack concatenate convolve copy copysign corrcoef correlate cos cosh
count_nonzero cov cross cumprod cumsum deg2rad diag diag_indices diagflat diagonal diff digitize divide divmod dot
dsplit dstack dtypes ediff1d empty empty_like equal exp exp2 expand_dims expm1 eye fabs fft fix flip fliplr flipud
float16 float32 float64 float_ float_power floor floor_divide fmod full full_like gcd geomspace gradient greater
greater_equal hamming hanning heaviside histogram histogram2d histogram_bin_edges histogramdd hsplit hstack hypot
identity in1d indices inf inner int16 int32 int64 int8 int_ interp intersect1d invert isclose isfinite isin isinf isnan
isneginf isposinf isscalar ix_ kron lcm less less_equal linspace log log10 log1p log2 logaddexp logaddexp2 logic_module
logic_ops logical_and logical_not logical_or logical_xor logspace math_module math_ops matmul matrix_power max maximum
mean meshgrid mgrid min minimum mod moveaxis multi_dot multiply nan nancumsum nanmax nanmean nanmin nanstd nansum nanvar
negative norm not_equal numeric_types ogrid ones ones_like outer pad pi piecewise polyadd polyder polyint polymul
polysub polyval positive power promote_types ptp rad2deg radians rand randint randn ravel ravel_multi_index reciprocal
remainder repeat reshape result_type rint roll rollaxis rot90 round searchsorted select setdiff1d sign signbit sin sinh
size sometrue split sqrt square squeeze stack std subtract sum swapaxes take take_along_axis tan tanh tensordot tile
trace transpose trapz tri tril tril_indices tril_indices_from triu triu_indices triu_indices_from true_divide trunc uint
uint16 uint32 uint64 uint8 unique unravel_index unwrap utils utils_const vander var vsplit vstack where zeros zeros_like
""",
        "mindspore.ops": """
ACos Abs AccumulateNV2 Acosh Adam AdamNoUpdateParam AdamWeightDecay AdaptiveAvgPool2D AdaptiveAvgPool3D
AdaptiveMaxPool2D AdaptiveMaxPool3D Add AddN Addcdiv Addcmul AdjustHue AdjustSaturation AffineGrid AiCPURegOp
AkgAscendRegOp AkgGpuRegOp AllGather AllGatherV AllReduce AlltoAll AlltoAllV AlltoAllVC Angle ApplyAdaMax ApplyAdadelta
ApplyAdagrad ApplyAdagradDA ApplyAdagradV2 ApplyAdamWithAmsgrad ApplyAdamWithAmsgradV2 ApplyAddSign ApplyCenteredRMSProp
ApplyFtrl ApplyGradientDescent ApplyKerasMomentum ApplyMomentum ApplyPowerSign ApplyProximalAdagrad
ApplyProximalGradientDescent ApplyRMSProp ApplyRotaryPosEmb ApproximateEqual ArgMaxWithValue ArgMinWithValue Argmax
Argmin Asin Asinh Assert Assign AssignAdd AssignSub Atan Atan2 Atanh AvgPool AvgPool3D BCEWithLogitsLoss Barrier
BartlettWindow BasicLSTMCell BatchISendIRecv BatchMatMul BatchNorm BatchToSpace BatchToSpaceND BatchToSpaceNDV2
Bernoulli BesselI0 BesselI0e BesselI1 BesselI1e BesselJ0 BesselJ1 BesselK0 BesselK0e BesselK1 BesselK1e BesselY0
BesselY1 Betainc BiasAdd BinaryCrossEntropy Bincount BitwiseAnd BitwiseOr BitwiseXor BlackmanWindow BoundingBoxDecode
BoundingBoxEncode Broadcast BroadcastTo Bucketize CTCGreedyDecoder CTCLoss CTCLossV2 Cast Cauchy Cdist CeLU Ceil
ChannelShuffle CheckNumerics CheckValid Cholesky CholeskyInverse CholeskySolve Coalesce Col2Im CollectiveGather
CollectiveScatter CombinedNonMaxSuppression CompareAndBitpack Complex ComplexAbs ComputeAccidentalHits Concat
ConfusionMatrix Conj ConjugateTranspose Conv2D Conv2DBackpropInput Conv2DTranspose Conv3D Conv3DTranspose CopyWithSlice
Cos Cosh CountNonZero CpuRegOp CropAndResize Cross CumProd CumSum Cummax Cummin CumulativeLogsumexp Custom
CustomOpBuilder CustomRegOp DType DataFormatDimMap DataFormatVecPermute DataType DeformableOffsets Dense Depend
DepthToSpace DepthwiseConv2dNative Diag DiagPart Digamma Dilation2D Div DivNoNan Dropout Dropout2D Dropout3D
DropoutDoMask DropoutGenMask DtypeToEnum DumpGradient DynamicGRUV2 DynamicRNN DynamicShape EditDistance Eig Einsum Elu
EmbeddingLookup Eps Equal EqualCount Erf Erfc Erfinv EuclideanNorm Exp Expand ExpandDims Expm1 ExtractGlimpse
ExtractImagePatches ExtractVolumePatches Eye FFTWithSize FastGeLU FastGelu Fill FillDiagonal FillV2 Fills Flatten
FloatStatus Floor FloorDiv FloorMod Fmax Fmin ForiLoop FractionalAvgPool FractionalMaxPool
FractionalMaxPool3DWithFixedKsize FractionalMaxPoolWithFixedKsize FusedAdaFactor FusedAdaFactorWithGlobalNorm
FusedCastAdamWeightDecay FusedSparseAdam FusedSparseFtrl FusedSparseLazyAdam FusedSparseProximalAdagrad
FusedWeightScaleApplyMomentum GLU Gamma Gather GatherD GatherNd GatherV2 Gcd GeLU GeSwitch Gelu Geqrf Ger GetNext
GradOperation Greater GreaterEqual GridSampler2D GridSampler3D GroupTopk HSVToRGB HShrink HSigmoid HSwish HammingWindow
Heaviside Histogram HistogramFixedWidth HistogramSummary HookBackward HyperMap Hypot IOU Identity IdentityN Igamma
Igammac Im2Col Imag ImageSummary InTopK IndexAdd IndexFill IndexPut InplaceAdd InplaceIndexAdd InplaceSub InplaceUpdate
InplaceUpdateV2 InsertGradientOf Inv Invert InvertPermutation IsClose IsFinite IsInf IsNan J KLDivLoss L2Loss
L2Normalize LARSUpdate LRN LSTM LayerNorm Lcm LeftShift Lerp LerpScalar Less LessEqual Lgamma LinSpace ListDiff Log
Log1p LogMatrixDeterminant LogNormalReverse LogSoftmax LogSoftmaxExt LogSpace LogUniformCandidateSampler LogicalAnd
LogicalNot LogicalOr LogicalXor Logit LowerBound LpNorm Lstsq LuSolve LuUnpack Map MapCacheIdx MapUniform MaskedFill
MaskedScatter MaskedSelect MatMul MatrixBandPart MatrixDeterminant MatrixDiagPartV3 MatrixDiagV3 MatrixExp MatrixInverse
MatrixLogarithm MatrixPower MatrixSetDiagV3 MatrixSolve MatrixSolveLs MatrixTriangularSolve MaxPool MaxPool3D
MaxPool3DWithArgmax MaxPoolWithArgmax MaxPoolWithArgmaxV2 MaxUnpool2D MaxUnpool3D Maximum Median Merge Meshgrid Minimum
MirrorPad Mish Mod Morph MoveTo Mul MulNoNan MultiMarginLoss MultilabelMarginLoss Multinomial MultinomialWithReplacement
MultitypeFuncGraph Mvlgamma NLLLoss NMSWithMask NPUAllocFloatStatus NPUClearFloatStatus NPUGetFloatStatus NanToNum Neg
NeighborExchange NeighborExchangeV2 NextAfter NoRepeatNGram NonDeterministicInts NonMaxSuppressionV3
NonMaxSuppressionWithOverlaps NonZero NotEqual NthElement NuclearNorm OneHot Ones OnesLike Orgqr Ormqr P P2POp PReLU
Pack Pad PadV3 Padding PagedAttention PagedAttentionMask ParallelConcat ParameterizedTruncatedNormal Partial Pdist
Poisson Polar Polygamma PopulationCount Pow Primitive PrimitiveWithCheck PrimitiveWithInfer Print Pull Push PyExecute
PyFunc Qr Quantile RGBToHSV RNNTLoss ROIAlign RaggedRange RandomCategorical RandomChoiceWithMask RandomGamma
RandomPoisson RandomShuffle Randperm RandpermV2 Range Rank ReLU ReLU6 Real RealDiv Receive Reciprocal Reduce ReduceAll
ReduceAny ReduceMax ReduceMean ReduceMin ReduceOp ReduceProd ReduceScatter ReduceScatterV ReduceStd ReduceSum Renorm
Reshape ReshapeAndCache Reshard ResizeArea ResizeBicubic ResizeBilinearV2 ResizeLinear1D ResizeNearestNeighbor
ResizeNearestNeighborV2 Reusing ReverseSequence ReverseV2 RightShift Rint RmsNorm Roll Round Rsqrt SGD STFT
SampleDistortedBoundingBoxV2 ScalarCast ScalarSummary ScalarToArray ScalarToTensor ScaleAndTranslate Scan ScatterAdd
ScatterAddWithAxis ScatterDiv ScatterMax ScatterMin ScatterMul ScatterNd ScatterNdAdd ScatterNdDiv ScatterNdMax
ScatterNdMin ScatterNdMul ScatterNdSub ScatterNdUpdate ScatterNonAliasingAdd ScatterSub ScatterUpdate SeLU SearchSorted
SegmentMax SegmentMean SegmentMin SegmentProd SegmentSum Select SelectView Send Shape Sigmoid
SigmoidCrossEntropyWithLogits Sign Sin Sinc Sinh Size Slice SliceGetItem SmoothL1Loss SoftMarginLoss SoftShrink Softmax
SoftmaxCrossEntropyWithLogits Softplus Softsign Sort SpaceToBatch SpaceToBatchND SpaceToDepth SparseApplyAdadelta
SparseApplyAdagrad SparseApplyAdagradV2 SparseApplyFtrl SparseApplyFtrlV2 SparseApplyProximalAdagrad SparseApplyRMSProp
SparseGatherV2 SparseSlice SparseSoftmaxCrossEntropyWithLogits SparseTensorDenseAdd SparseTensorDenseMatmul
SparseToDense Split SplitV Sqrt Square SquareSumAll SquaredDifference Squeeze Stack StandardLaplace StandardNormal
StopGradient StridedSlice Sub SubAndFilter Svd TBERegOp TCPStore Tan Tanh Tensor TensorAdd TensorDump TensorScatterAdd
TensorScatterDiv TensorScatterElements TensorScatterMax TensorScatterMin TensorScatterMul TensorScatterSub
TensorScatterUpdate TensorShape TensorSummary TensorToTuple Tile TopK Trace Transpose TransposeExtView TransposeView
TridiagonalMatMul Tril TrilIndices TripletMarginLoss Triu TriuIndices Trunc TruncateDiv TruncateMod TruncatedNormal
TupleToArray UniformCandidateSampler UniformInt UniformReal Unique UniqueConsecutive UniqueWithPad Unpack UnravelIndex
UnsortedSegmentMax UnsortedSegmentMin UnsortedSegmentProd UnsortedSegmentSum Unstack UpdateState UpperBound
UpsampleNearest3D UpsampleTrilinear3D WhileLoop Xdivy Xlogy Zeros ZerosLike Zeta abs absolute absolute_import
accumulate_n acos acosh adaptive_avg_pool1d adaptive_avg_pool2d adaptive_avg_pool2d_ext adaptive_avg_pool3d
adaptive_max_pool1d adaptive_max_pool2d adaptive_max_pool3d add add_flags add_layer_norm add_rms_norm addbmm addcdiv
addcmul addmm addmv addn addr adjoint affine_grid all all_gather all_gather_into_tensor all_gather_into_tensor_uneven
all_gather_matmul all_gather_object all_reduce all_to_all all_to_all_single all_to_all_v_c amax amin aminmax angle any
approximate_equal arange arccos arccosh arcsin arcsinh arctan arctan2 arctanh arg_dtype_cast arg_handler argmax argmin
argsort argwhere array_ops array_reduce array_to_scalar asin asinh assign assign_add assign_sub atan atan2 atanh
atleast_1d atleast_2d atleast_3d augassign_add augassign_div augassign_floordiv augassign_mod augassign_mul
augassign_sub auto_generate avg_pool1d avg_pool2d avg_pool3d baddbmm baddbmm_ext barrier bartlett_window batch_dot
batch_isend_irecv batch_norm batch_to_space_nd bernoulli bernoulli_ bernoulli_ext bessel_i0 bessel_i0e bessel_i1
bessel_i1e bessel_j0 bessel_j1 bessel_k0 bessel_k0e bessel_k1 bessel_k1e bessel_y0 bessel_y1 bias_add bidense
binary_cross_entropy binary_cross_entropy_with_logits bincount bitwise_and bitwise_left_shift bitwise_or
bitwise_right_shift bitwise_xor blackman_window block_diag bmm bool_and bool_eq bool_not bool_or bounding_box_decode
bounding_box_encode broadcast broadcast_gradient_args broadcast_object_list broadcast_to bucketize cartesian_prod cast
cat cdist ceil celu channel_shuffle check_valid choice_with_mask cholesky cholesky_inverse cholesky_solve chunk
chunk_ext clamp clamp_ clip clip_by_global_norm clip_by_norm clip_by_value coalesce col2im column_stack combinations
communication composite concat cond conj constexpr conv1d conv2d conv3d conv3d_transpose conv_transpose2d coo2csr
coo_abs coo_acos coo_acosh coo_add coo_asin coo_asinh coo_atan coo_atanh coo_ceil coo_concat coo_cos coo_cosh coo_exp
coo_expm1 coo_floor coo_inv coo_isfinite coo_isinf coo_isnan coo_log coo_log1p coo_neg coo_relu coo_relu6 coo_round
coo_sigmoid coo_sin coo_sinh coo_softsign coo_sqrt coo_square coo_tan coo_tanh coo_tensor_get_dense_shape
coo_tensor_get_indices coo_tensor_get_values copysign cos cosh cosine_embedding_loss cosine_similarity count_nonzero cov
cpp_create_prim_instance_helper crop_and_resize cross cross_entropy csr2coo csr_abs csr_acos csr_acosh csr_add csr_asin
csr_asinh csr_atan csr_atanh csr_ceil csr_cos csr_cosh csr_div csr_exp csr_expm1 csr_floor csr_gather csr_inv
csr_isfinite csr_isinf csr_isnan csr_log csr_log1p csr_mm csr_mul csr_mv csr_neg csr_reduce_sum csr_relu csr_relu6
csr_round csr_sigmoid csr_sin csr_sinh csr_softmax csr_softsign csr_sqrt csr_square csr_tan csr_tanh
csr_tensor_get_dense_shape csr_tensor_get_indices csr_tensor_get_indptr csr_tensor_get_values csr_to_coo csr_to_dense
ctc_greedy_decoder ctc_loss cummax cummin cumprod cumsum custom_info_register deepcopy deformable_conv2d deg2rad dense
dense_to_sparse_coo dense_to_sparse_csr depend deprecated derivative destroy_process_group det diag diag_embed diagflat
diagonal diagonal_scatter dict_getitem dict_setitem diff diff_ext digamma dist distribute div divide dot dropout
dropout1d dropout2d dropout3d dsplit dstack dtype dyn_shape eig eigvals einsum einsum_ext elu embed embedding env_get
environ_add environ_create environ_get environ_set eps eq equal erf erfc erfinv erfinv_ exp exp2 expand expand_as
expand_dims expm1 exponential_ eye fast_gelu fft fft2 fftfreq fftn fftshift fill fills flash_attention_score flatten
flip fliplr flipud float_power float_power_ext floor floor_div floor_divide floor_mod floordiv floormod fmax fmin fmod
fold frac fractional_max_pool2d fractional_max_pool3d full full_like function functional functional_overload
fused_infer_attention_score gamma gather gather_d gather_elements gather_nd gather_object gaussian_nll_loss gcd ge gelu
gen_extend_func gen_ops_def gen_ops_prim geqrf ger geswitch get_backend get_global_rank get_grad get_group_rank
get_process_group_ranks get_rank get_vm_impl_fn get_world_size glu grad greater greater_equal grid_sample group_norm gt
gumbel_softmax hamming_window hann_window hardshrink hardsigmoid hardswish hardtanh hastype heaviside hfft hfft2 hfftn
hinge_embedding_loss histc hsplit hstack huber_loss hyper_add hypot i0 identity ifft ifft2 ifftn ifftshift igamma
igammac ihfft ihfft2 ihfftn imag in_dict incre_flash_attention index_add index_fill index_select init_process_group
inner inplace_add inplace_index_add inplace_sigmoid inplace_sub inplace_update interpolate intopk inv inverse invert iou
irecv irfft irfft2 irfftn is_ is_available is_complex is_dynamic_sequence_element_unknown is_floating_point
is_initialized is_nonzero is_not is_sequence_shape_unknown is_sequence_value_unknown is_tensor is_tensor_bool_cond
isclose isconstant isend isfinite isinf isnan isnan_ext isneginf isposinf isreal iter_converter jacfwd jacrev jet jvp
kaiser_window kernel kl_div kron l1_loss laplace layer_norm lcm ldexp le leaky_relu lerp less less_equal lgamma
linalg_ops linearize linspace list_equal list_getitem list_len list_setitem log log10 log1p log2 log_matrix_determinant
log_softmax log_uniform_candidate_sampler logaddexp logaddexp2 logcumsumexp logdet logical_and logical_not logical_or
logical_xor logit logsigmoid logspace logsumexp lp_pool1d lp_pool2d lrn lstsq lt lu_solve lu_unpack make_coo_tensor
make_csr_tensor make_dict make_list make_map_parameter make_range make_row_tensor make_row_tensor_inner make_slice
make_sparse_tensor make_tuple margin_ranking_loss masked_fill masked_select matmul matmul_reduce_scatter
matrix_band_part matrix_determinant matrix_diag matrix_diag_part matrix_exp matrix_norm matrix_power matrix_set_diag
matrix_solve max max_pool2d max_pool3d max_unpool1d max_unpool2d max_unpool3d maximum mean median merge meshgrid min
minimum mirror_pad mish mixed_precision_cast mm moe_distribute_combine moe_distribute_dispatch moe_init_routing_v2
moe_token_permute moe_token_unpermute move_to moveaxis movedim ms_hasnext ms_kernel ms_next mse_loss mse_loss_ext msort
mul multi_margin_loss multi_scale_deformable_attn_function multilabel_margin_loss multilabel_soft_margin_loss
multinomial multinomial_with_replacement multiply mv mvlgamma nan_to_num nanmean nanmedian nanquantile nansum narrow ne
neg negative new_group nextafter nll_loss nonzero norm normal normal_ not_equal not_in_dict numel one_hot ones ones_like
op_info_register operations orgqr ormqr other_ops outer pad padding partial pdist permute pinv pixel_shuffle
pixel_unshuffle poisson polar polygamma population_count positive pow pows prelu prim_arg_register prim_attr_register
primitive print_ prod prompt_flash_attention put_ pyboost_inner_prim qr quantile rad2deg rand rand_like randint
randint_like randn randn_like random_ random_categorical random_gamma random_poisson randperm range rank ravel real
reciprocal recompute_block recv reduce reduce_max reduce_mean reduce_min reduce_scatter reduce_scatter_tensor
reduce_scatter_tensor_uneven reduce_sum reduced_shape ref_to_embed relu relu6 remainder renorm repeat_elements
repeat_interleave reshape reshape_ reshard reverse reverse_sequence rfft rfft2 rfftfreq rfftn ring_attention_update
rms_norm roll rot90 rotary_position_embedding rotated_iou round row_stack row_tensor_add row_tensor_get_dense_shape
row_tensor_get_indices row_tensor_get_values rrelu rsqrt scalar_add scalar_cast scalar_div scalar_eq scalar_floordiv
scalar_ge scalar_gt scalar_le scalar_log scalar_lt scalar_max scalar_min scalar_mod scalar_mul scalar_ne scalar_pow
scalar_sub scalar_to_array scalar_to_tensor scalar_uadd scalar_usub scatter scatter_add scatter_div scatter_max
scatter_min scatter_mul scatter_nd scatter_nd_add scatter_nd_div scatter_nd_max scatter_nd_min scatter_nd_mul
scatter_nd_sub scatter_nd_update scatter_object_list scatter_update searchsorted select select_scatter selu send
sequence_mask set_comm_ops_inplace sgn shape shape_ shape_mul shuffle sigmoid sign signature signbit silu sin sinc sinh
size slice slice_scatter slogdet smooth_l1_loss soft_margin_loss soft_shrink softmax softmin softplus softshrink
softsign sort space_to_batch_nd sparse_segment_mean speed_fusion_attention split sqrt square squeeze stack
standard_laplace standard_normal std std_mean stft stop_gradient stop_gradient_ strided_slice string_concat string_eq
sub subtract sum svd swapaxes swapdims swiglu switch switch_layer t tail take tan tanh tanh_ tanhshrink tensor_add
tensor_div tensor_dot tensor_exp tensor_expm1 tensor_floordiv tensor_ge tensor_gt tensor_le tensor_lt tensor_mod
tensor_mul tensor_muls tensor_operator_registry tensor_pow tensor_range tensor_scatter_add tensor_scatter_div
tensor_scatter_elements tensor_scatter_max tensor_scatter_min tensor_scatter_mul tensor_scatter_sub
tensor_scatter_update tensor_slice tensor_split tensor_sub tensordump threshold tile top_k topk trace transpose trapz
tril tril_indices triplet_margin_loss triu triu_indices true_divide trunc truncate_div truncate_mod tuple_div
tuple_equal tuple_getitem tuple_len tuple_reversed tuple_setitem tuple_to_array type_as typeof unbind unfold uniform
uniform_ uniform_candidate_sampler unique unique_consecutive unique_with_pad unsorted_segment_max unsorted_segment_min
unsorted_segment_prod unsorted_segment_sum unsqueeze unstack upsample value_and_grad vander var var_mean vecdot
vector_norm view_as view_as_real vjp vm_impl_registry vmap vsplit vstack where xdivy xlogy zero_ zeros zeros_like zeta
zip_operation
""",
        "mindspore.scipy": """
fft linalg ops optimize utils utils_const
""",
        "mindspore.scipy.linalg": """
Cholesky Eigh LU SolveTriangular absolute_import block_diag cho_factor cho_solve cholesky det eigh inv lstsq lu
lu_factor lu_pivots_to_permutation lu_solve solve_triangular
""",
        "mindspore.scipy.optimize": """
gradient_optimization_algorithm line_search linear_sum_assignment minimize
""",
        "mindspore.train": """
Accuracy BackupAndRestore BleuScore Callback CheckpointConfig ConfusionMatrix ConfusionMatrixMetric ConvertModelUtils
ConvertNetUtils CosineSimilarity DatasetHelper Dice DynamicLossScaleManager EarlyStopping F1 Fbeta FixedLossScaleManager
FlopsUtilizationCollector HausdorffDistance History LambdaCallback LearningRateScheduler Loss LossMonitor
LossScaleManager MAE MSE MeanSurfaceDistance Metric Model ModelCheckpoint OcclusionSensitivity OnRequestExit Perplexity
Precision ROC Recall ReduceLROnPlateau RootMeanSquareDistance RunContext SummaryCollector SummaryLandscape SummaryRecord
TimeMonitor Top1CategoricalAccuracy Top5CategoricalAccuracy TopKCategoricalAccuracy TrainFaultTolerance absolute_import
amp anf_ir_pb2 async_ckpt_thread_status auc build_searched_strategy build_train_network callback checkpoint_pb2
ckpt_to_safetensors connect_network_with_dataset data_sink dataset_helper export export_split_mindir
get_ckpt_path_with_strategy get_metric_fn lineage_pb2 load load_checkpoint load_checkpoint_async
load_distributed_checkpoint load_param_into_net loss_scale_manager merge_sliced_parameter metrics mind_ir_pb2 model
names node_strategy_pb2 rearrange_inputs restore_group_info_list safetensors_to_ckpt save_checkpoint serialization
summary summary_pb2 train_thor
""",
        "Tensor": """
H T abs absolute acos acosh add add_ addbmm addcdiv addcmul addmm addmm_ addmv addr adjoint all allclose amax amin
aminmax angle any approximate_equal arccos arccosh arcsin arcsinh arctan arctan2 arctanh argmax argmax_with_value argmin
argmin_with_value argsort argwhere asin asinh asnumpy assign_value assign_value_cpp astype atan atan2 atanh baddbmm
bernoulli bernoulli_ bfloat16 bincount bitwise_and bitwise_left_shift bitwise_not bitwise_or bitwise_right_shift
bitwise_xor bmm bool broadcast_to byte cauchy ceil cholesky cholesky_inverse cholesky_solve choose chunk clamp clamp_
clip clone col2im conj const_arg contiguous convert_bytes_to_tensor copy copy_ copysign cos cosh count_nonzero cov cross
cummax cummin cumprod cumsum data data_ptr data_sync deg2rad delta_seed det device diag diagflat diagonal
diagonal_scatter diff digamma dim div div_ divide dot double dsplit dtype eigvals eq equal erf erfc erfinv erfinv_ exp
exp_ expand expand_as expand_dims expm1 exponential_ fill fill_ fill_diagonal fill_diagonal_ fills flatten flip fliplr
flipud float float_power floor floor_ floor_divide floor_divide_ flush_from_cache fmax fmin fmod fold frac from_dlpack
from_numpy gather gather_elements gather_nd gcd ge geqrf ger get_bytes getitem_index_info greater greater_equal gt half
hardshrink has_init heaviside histc hooks hsplit hypot i0 igamma igammac imag index index_add index_add_ index_copy_
index_fill index_fill_ index_of_parent_ index_put index_put_ index_select init init_data init_finished init_flag inner
inplace_update int inv inverse invert is_complex is_contiguous is_floating_point is_init is_pinned is_signed isclose
isfinite isinf isnan isneginf isposinf isreal item itemset itemsize kthvalue lcm ldexp le lerp less less_equal lgamma
log log10 log1p log2 log_ log_matrix_determinant log_normal logaddexp logaddexp2 logcumsumexp logdet logical_and
logical_not logical_or logical_xor logit logsumexp long lstsq lt lu_solve mH mT masked_fill masked_fill_ masked_scatter
masked_scatter_ masked_select matmul matrix_determinant matrix_power max maximum mean median min minimum mm move_to
moveaxis movedim msort mul mul_ multinomial multiply mvlgamma nan_to_num nanmean nanmedian nanquantile nansum narrow
nbytes ndim ndimension ne neg negative nelement new_empty new_full new_ones new_zeros nextafter nonzero norm normal_
not_equal numel numpy offload offload_file_path orgqr ormqr outer param_info parent_tensor_ permute pin_memory positive
pow prod ptp put_ qr quantile rad2deg random_ random_categorical ravel real reciprocal register_hook remainder
remainder_ remove_hook renorm repeat repeat_interleave requires_grad_ reshape reshape_as resize reverse reverse_sequence
roll rot90 round rsqrt scatter scatter_ scatter_add scatter_add_ scatter_div scatter_max scatter_min scatter_mul
scatter_sub searchsorted select select_scatter set_cast_dtype set_const_arg set_device_address set_dtype set_init_flag
set_param_info setitem_index_info sgn shape short sigmoid sigmoid_ sign sign_ signbit sin sinc sinh size slice_scatter
slogdet soft_shrink softmax sort split sqrt square squeeze std storage storage_offset stride strides sub sub_ subtract
sum sum_to_size svd swapaxes swapdims symbolic_shape t take tan tanh tanh_ tensor_split tile to to_coo to_csr to_dlpack
tolist top_k topk trace transpose triangular_solve tril triu true_divide trunc type type_as unbind unfold uniform
uniform_ unique unique_consecutive unique_with_pad unsorted_segment_max unsorted_segment_min unsorted_segment_prod
unsqueeze untyped_storage value var view view_as virtual_flag vsplit wait_pipeline where xdivy xlogy zero_
""",
        "Cell": """
IGNORE_LIST T_destination add_flags add_flags_recursive apply bprop_debug buffers cast_inputs cell_init_args cells
cells_and_names check_names check_names_and_refresh_name cls_name compile compile_and_run compile_cache compile_phase
compiled construct create_time enable_backward_hook exist_names exist_objs extend_repr generate_scope get_buffer
get_extra_state get_flags get_func_graph_proto get_inputs get_mixed_precision_type get_parameters get_scope get_sub_cell
global_cells init_parameters_data insert_child_to_cell insert_param_to_cell jit_config_dict load_state_dict name_cells
named_buffers offload parallel_parameter_merge_net_dict parallel_parameter_name_list param_prefix parameter_layout_dict
parameters_and_names parameters_broadcast_dict parameters_dict phase phase_cache pipeline_segment pipeline_stage
recompute register_backward_hook register_backward_pre_hook register_buffer register_forward_hook
register_forward_pre_hook register_load_state_dict_post_hook register_load_state_dict_pre_hook
register_state_dict_post_hook register_state_dict_pre_hook remove_redundant_parameters run_construct set_boost
set_broadcast_flag set_comm_fusion set_data_parallel set_extra_state set_grad set_inputs set_jit_config
set_mixed_precision_type set_train shard state_dict to_float total_instance_count trainable_params untrainable_params
update_cell_prefix update_cell_type update_parameters_name
""",
    },
    "NumPy": {
        "numpy": """
ALLOW_THREADS BUFSIZE CLIP DataSource ERR_CALL ERR_DEFAULT ERR_IGNORE ERR_LOG ERR_PRINT ERR_RAISE ERR_WARN
FLOATING_POINT_SUPPORT FPE_DIVIDEBYZERO FPE_INVALID FPE_OVERFLOW FPE_UNDERFLOW False_ Inf Infinity MAXDIMS
MAY_SHARE_BOUNDS MAY_SHARE_EXACT NAN NINF NZERO NaN PINF PZERO RAISE RankWarning SHIFT_DIVIDEBYZERO SHIFT_INVALID
SHIFT_OVERFLOW SHIFT_UNDERFLOW ScalarType True_ UFUNC_BUFSIZE_DEFAULT UFUNC_PYVALS_NAME WRAP abs absolute add
add_docstring add_newdoc add_newdoc_ufunc all allclose alltrue amax amin angle any append apply_along_axis
apply_over_axes arange arccos arccosh arcsin arcsinh arctan arctan2 arctanh argmax argmin argpartition argsort argwhere
around array array2string array_equal array_equiv array_repr array_split array_str asanyarray asarray asarray_chkfinite
ascontiguousarray asfarray asfortranarray asmatrix atleast_1d atleast_2d atleast_3d average bartlett base_repr
binary_repr bincount bitwise_and bitwise_not bitwise_or bitwise_xor blackman block bmat bool_ broadcast broadcast_arrays
broadcast_shapes broadcast_to busday_count busday_offset busdaycalendar byte byte_bounds bytes_ c_ can_cast cast cbrt
cdouble ceil cfloat char character chararray choose clip clongdouble clongfloat column_stack common_type
compare_chararrays compat complex128 complex256 complex64 complex_ complexfloating compress concatenate conj conjugate
convolve copy copysign copyto corrcoef correlate cos cosh count_nonzero cov cross csingle ctypeslib cumprod cumproduct
cumsum datetime64 datetime_as_string datetime_data deg2rad degrees delete deprecate deprecate_with_doc diag diag_indices
diag_indices_from diagflat diagonal diff digitize disp divide divmod dot double dsplit dstack dtype dtypes e ediff1d
einsum einsum_path emath empty empty_like equal errstate euler_gamma exceptions exp exp2 expand_dims expm1 extract eye
fabs fastCopyAndTranspose fft fill_diagonal find_common_type finfo fix flatiter flatnonzero flexible flip fliplr flipud
float128 float16 float32 float64 float_ float_power floating floor floor_divide fmax fmin fmod format_float_positional
format_float_scientific format_parser frexp from_dlpack frombuffer fromfile fromfunction fromiter frompyfunc fromregex
fromstring full full_like gcd generic genfromtxt geomspace get_array_wrap get_include get_printoptions getbufsize geterr
geterrcall geterrobj gradient greater greater_equal half hamming hanning heaviside histogram histogram2d
histogram_bin_edges histogramdd hsplit hstack hypot i0 identity iinfo imag in1d index_exp indices inexact inf info infty
inner insert int16 int32 int64 int8 int_ intc integer interp intersect1d intp invert is_busday isclose iscomplex
iscomplexobj isfinite isfortran isin isinf isnan isnat isneginf isposinf isreal isrealobj isscalar issctype issubclass_
issubdtype issubsctype iterable ix_ kaiser kernel_version kron lcm ldexp left_shift less less_equal lexsort lib linalg
linspace little_endian load loadtxt log log10 log1p log2 logaddexp logaddexp2 logical_and logical_not logical_or
logical_xor logspace longcomplex longdouble longfloat longlong lookfor ma mask_indices mat matmul matrix max maximum
maximum_sctype may_share_memory mean median memmap meshgrid mgrid min min_scalar_type minimum mintypecode mod modf
moveaxis msort multiply nan nan_to_num nanargmax nanargmin nancumprod nancumsum nanmax nanmean nanmedian nanmin
nanpercentile nanprod nanquantile nanstd nansum nanvar nbytes ndarray ndenumerate ndim ndindex nditer negative
nested_iters newaxis nextafter nonzero not_equal numarray number obj2sctype object_ ogrid oldnumeric ones ones_like
outer packbits pad partition percentile pi piecewise place poly poly1d polyadd polyder polydiv polyfit polyint polymul
polynomial polysub polyval positive power printoptions prod product promote_types ptp put put_along_axis putmask
quantile r_ rad2deg radians random ravel ravel_multi_index real real_if_close rec recarray recfromcsv recfromtxt
reciprocal record remainder repeat require reshape resize result_type right_shift rint roll rollaxis roots rot90 round
round_ row_stack s_ safe_eval save savetxt savez savez_compressed sctype2char sctypeDict sctypes searchsorted select
set_numeric_ops set_printoptions set_string_function setbufsize setdiff1d seterr seterrcall seterrobj setxor1d shape
shares_memory short show_config show_runtime sign signbit signedinteger sin sinc single singlecomplex sinh size sometrue
sort sort_complex source spacing split sqrt square squeeze stack std str_ string_ subtract sum swapaxes take
take_along_axis tan tanh tensordot test testing tile timedelta64 trace tracemalloc_domain transpose trapz tri tril
tril_indices tril_indices_from trim_zeros triu triu_indices triu_indices_from true_divide trunc typecodes typename
typing ubyte ufunc uint uint16 uint32 uint64 uint8 uintc uintp ulonglong unicode_ union1d unique unpackbits
unravel_index unsignedinteger unwrap ushort vander var vdot vectorize version void vsplit vstack where who zeros
zeros_like
""",
        "numpy.fft": """
fft fft2 fftfreq fftn fftshift helper hfft ifft ifft2 ifftn ifftshift ihfft irfft irfft2 irfftn rfft rfft2 rfftfreq
rfftn test
""",
        "numpy.linalg": """
LinAlgError cholesky cond det eig eigh eigvals eigvalsh inv linalg lstsq matrix_power matrix_rank multi_dot norm pinv qr
slogdet solve svd tensorinv tensorsolve test
""",
        "numpy.random": """
BitGenerator Generator MT19937 PCG64 PCG64DXSM Philox RandomState SFC64 SeedSequence beta binomial bit_generator bytes
chisquare choice default_rng dirichlet exponential f gamma geometric get_bit_generator get_state gumbel hypergeometric
laplace logistic lognormal logseries mtrand multinomial multivariate_normal negative_binomial noncentral_chisquare
noncentral_f normal pareto permutation poisson power rand randint randn random random_integers random_sample ranf
rayleigh sample seed set_bit_generator set_state shuffle standard_cauchy standard_exponential standard_gamma
standard_normal standard_t test triangular uniform vonmises wald weibull zipf
""",
        "numpy.testing": """
HAS_LAPACK64 HAS_REFCOUNT IS_MUSL IS_PYPY IS_PYSTON IS_WASM IgnoreException KnownFailureException SkipTest TestCase
assert_ assert_allclose assert_almost_equal assert_approx_equal assert_array_almost_equal assert_array_almost_equal_nulp
assert_array_compare assert_array_equal assert_array_less assert_array_max_ulp assert_equal assert_no_gc_cycles
assert_no_warnings assert_raises assert_raises_regex assert_string_equal assert_warns break_cycles build_err_msg
clear_and_catch_warnings decorate_methods extbuild jiffies measure memusage overrides print_assert_equal rundocs
runstring suppress_warnings tempdir temppath test verbose
""",
        "ndarray": """
T all any argmax argmin argpartition argsort astype base byteswap choose clip compress conj conjugate copy ctypes
cumprod cumsum data diagonal dot dtype dump dumps fill flags flat flatten getfield imag item itemset itemsize max mean
min nbytes ndim newbyteorder nonzero partition prod ptp put ravel real repeat reshape resize round searchsorted setfield
setflags shape size sort squeeze std strides sum swapaxes take tobytes tofile tolist tostring trace transpose var view
""",
    },
}
