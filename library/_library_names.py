"""The public names of MindSpore 2.7.1, NumPy 1.26.4 and SciPy 1.17.1 that msc lacks.

They tell a missing feature from a misspelling. scripts/list-api.py writes this file.
"""

NAMES = {
    "MindSpore": {
        "mindspore": """
BackupAndRestore BleuScore Cifar100ToMR Cifar10ToMR ConfusionMatrixMetric ConvertModelUtils ConvertNetUtils
CosineSimilarity CsvToMR DatasetHelper Dice EnvProfiler Event ExitByRequest FAILED FileReader FileWriter
FlopsUtilizationCollector HausdorffDistance ImageNetToMR Layout LossScaleManager MeanSurfaceDistance MemPool MindPage
MnistToMR Node NodeType OcclusionSensitivity OnRequestExit PluggableAllocator Profiler QuantDtype ROC RSCPluginHandle
RootMeanSquareDistance SUCCESS ScopedValue SparseTensor Stream StreamCtx SummaryCollector SummaryLandscape SummaryRecord
SymbolTree TFRecordToMR TFTCommValue TrainFaultTolerance absolute_import arg_dtype_cast arg_handler
async_ckpt_thread_status auc boost build_searched_strategy comm_exec_order_check communication_stream
connect_network_with_dataset current_stream data_sink default_config default_stream device_context device_manager
dispatch_threads_num dryrun empty_cache export_split_mindir float8_e4m3fn float8_e5m2 flops_collection from_dlpack
get_algo_parameters get_ckpt_path_with_strategy get_current_device get_level get_log_config get_obj_module_and_name_info
get_ps_context get_sdc_detect_result graph hifloat8 is_invalid_or_jit_forbidden_method is_jit_forbidden_module
launch_blocking load_checkpoint_async load_distributed_checkpoint load_mindir load_obf_params_into_net
load_segmented_checkpoints max_memory_allocated max_memory_reserved memory_allocated memory_replay memory_reserved
memory_stats memory_summary merge_pipeline_strategys merge_sliced_parameter mindio_preload mindrecord names
obfuscate_ckpt onnx parallel parameter_broadcast profiler qint4x2 rank_list_for_transform reset_algo_parameters
reset_max_memory_allocated reset_max_memory_reserved reset_peak_memory_stats reset_ps_context reshard
restore_group_info_list rewrite run_check runtime_execution_order_check safeguard save_mindir sdc_detect_start
sdc_detect_stop seed set_algo_parameters set_cpu_affinity set_cur_stream set_dec_mode set_dump set_enc_key set_enc_mode
set_kernel_launch_capture set_kernel_launch_group set_memory set_mindio_server_info set_ps_context shard stress_detect
sync_pipeline_shared_parameters synchronize to_dlpack tools transform_checkpoint_by_rank transform_checkpoints
unified_safetensors use_mem_pool utils
""",
        "mindspore.amp": """
ABC AllFinite AscendEnvChecker LossScaleManager LossScaler MSContext NPUClearFloatStatusV2 NPUGetFloatStatusV2
absolute_import abstractmethod constexpr custom_mixed_precision get_black_list get_white_list jit jit_class mutable
""",
        "mindspore.common": """
QuantDtype RowTensorInner SparseTensor absolute_import dump file_system float8_e4m3fn float8_e5m2 flops_collection
from_numpy hifloat8 hook_handle is_tensor jit_context jit_trace load_mindir mindio_preload mindir_util qint4x2
save_mindir set_dump set_mindio_server_info set_recursion_limit
""",
        "mindspore.common.initializer": """
Dirac Sparse absolute_import get_seed reduce
""",
        "mindspore.communication": """
get_comm_name
""",
        "mindspore.context": """
CollectiveManager DEBUG FunctionType K_CONTEXT MSContext RELEASE absolute_import args_type_check get_ps_context
is_initialized ms_ctx_param namedtuple reset_ps_context set_ps_context
""",
        "mindspore.dataset": """
AGNewsDataset AmazonReviewDataset AudioBaseDataset BatchDataset BlockReleasePair BucketBatchByLengthDataset
BuiltinSampler CLUEDataset CMUArcticDataset Caltech101Dataset Caltech256Dataset CelebADataset CityscapesDataset
CoNLL2000Dataset CocoDataset ConcatDataset DBpediaDataset DE_C_INTER_SENTENCEPIECE_MODE DIV2KDataset DSCallback
DatasetCache DebugHook DeserializedDataset DictIterator DummyIterator EMnistDataset EnWik9Dataset Enum ErrorSamplesMode
ExceptionHandler FakeImageDataset FilterDataset FlickrDataset Flowers102Dataset Food101Dataset FuncWrapper GTZANDataset
GeneratorType GetOffloadModel IMDBDataset ITERATORS_LIST IWSLT2016Dataset IWSLT2017Dataset ImageFolderDataset
Implementation IterSampler KITTIDataset LFWDataset LJSpeechDataset LSUNDataset LibriTTSDataset LineReader
ManifestDataset MapDataset MappableDataset MindDataset Multi30kDataset OBSMindDataset OffloadToManualOffloadMode
OmniglotDataset PKSampler PaddedBatchDataset PaddedDataset PennTreebankDataset PhotoTourDataset Places365Dataset
ProjectDataset QMnistDataset RandomDataset RenameDataset RenderedSST2Dataset RepeatDataset SBDataset SBUDataset
SQuADDataset SST2Dataset STL10Dataset SUN397Dataset SVHNDataset Schema SemeionDataset SentencePieceModel Shuffle
ShuffleDataset ShuffleToShuffleMode SkipDataset SogouNewsDataset SourceDataset SpeechCommandsDataset SyncWaitDataset
TFRecordDataset TakeDataset TedliumDataset TextBaseDataset ToNumpy TransferDataset TupleIterator UDPOSDataset
USPSDataset UnionBaseDataset VOCDataset VisionBaseDataset WIDERFaceDataset WaitedDSCallback WikiTextDataset WorkerTarget
YahooAnswersDataset YelpReviewDataset YesNoDataset ZipDataset c_transforms callback check_add_column check_batch
check_bucket_batch_by_length check_concat check_device_send check_dict_iterator check_filter check_iterator_cleanup
check_map check_output_shape check_padded_batch check_project check_rename check_repeat check_save check_schema
check_shuffle check_skip check_split check_sync_update check_sync_wait check_take check_to_device_send check_total_batch
check_tuple_iterator check_zip check_zip_dataset close_worker compare core debug deserialize encrypt
get_callback_timeout get_debug_mode get_enable_shared_mem get_enable_watchdog get_error_samples_mode get_group_size
get_multiprocessing_start_method get_multiprocessing_timeout_interval get_num_parallel_workers get_video_backend
import_module mstype_to_detype py_transforms replace_none select_sampler serialize set_video_backend show
shuffle_to_shuffle_mode sync_wait_for_dataset text to_list utils validator worker_is_alive
""",
        "mindspore.dataset.transforms": """
Mask Plugin Relational Slice Unique c_transforms not_random py_transforms py_transforms_util transforms validators
""",
        "mindspore.dataset.vision": """
AdjustBrightness AdjustContrast AdjustGamma AdjustHue AdjustSaturation AdjustSharpness Affine AutoAugment
AutoAugmentPolicy AutoContrast BoundingBoxAugment ConvertColor ConvertMode CutMixBatch CutOut Decode DecodeVideo
Equalize Erase FiveCrop GaussianBlur Grayscale HsvToRgb ImageBatchFormat ImageReadMode Invert LinearTransformation MixUp
MixUpBatch NormalizePad PadToSize Perspective Posterize RandAugment RandomAdjustSharpness RandomAffine
RandomAutoContrast RandomColor RandomColorAdjust RandomCropDecodeResize RandomCropWithBBox RandomEqualize RandomErasing
RandomGrayscale RandomHorizontalFlipWithBBox RandomInvert RandomLighting RandomPerspective RandomPosterize RandomResize
RandomResizeWithBBox RandomResizedCropWithBBox RandomRotation RandomSelectSubpolicy RandomSharpness RandomSolarize
RandomVerticalFlipWithBBox ResizeWithBBox ResizedCrop RgbToHsv Rotate SliceMode SlicePatches Solarize TenCrop ToNumpy
ToPIL TrivialAugmentWide UniformAugment VideoDecoder c_transforms encode_jpeg encode_png get_image_num_channels
get_image_size not_random py_transforms py_transforms_util read_file read_image read_video read_video_timestamps
transforms utils validators write_file write_jpeg write_png
""",
        "mindspore.experimental": """
MapParameter absolute_import map_parameter
""",
        "mindspore.experimental.optim": """
ASGD absolute_import asgd
""",
        "mindspore.experimental.optim.lr_scheduler": """
Counter Parameter SequentialLR bisect_right jit_class
""",
        "mindspore.mint": """
Tensor absolute_import batch_norm_elemt batch_norm_gather_stats_with_counts batch_norm_stats cdist_ constexpr conv2d
distributed equal_ext_op functional imag item polar randint_like real softmax_ext squeeze_impl triangular_solve
""",
        "mindspore.mint.linalg": """
absolute_import
""",
        "mindspore.mint.nn": """
ConvTranspose2d SyncBatchNorm UpsamplingBilinear2d UpsamplingNearest2d ZeroPad1d ZeroPad3d absolute_import cross_entropy
kl_div_ext mse_loss_ext nllloss upsample_bilinear2d_op upsample_nearest2d_op
""",
        "mindspore.mint.nn.functional": """
absolute_import adaptive_avg_pool3d_ext broadcast_to clamp elu_ elu_ext flatten grid_sample hardtanh_ hardtanh_op
inplace_elu inplace_silu norm_ext sigmoid_ silu_func threshold_ threshold_op upsample
""",
        "mindspore.mint.optim": """
absolute_import adam adamw sgd
""",
        "mindspore.mint.special": """
absolute_import round_op
""",
        "mindspore.nn": """
AdaSumByDeltaWeightWrapCell AdaSumByGradWrapCell AdamOffload AvgPool1dExt AvgPool2dExt AvgPool3dExt BleuScore
CentralCrop ConfusionMatrixMetric Conv2dThor CosineSimilarity DenseThor Dice Dropout2dExt DropoutExt EmbeddingExt
EmbeddingLookup EmbeddingLookupThor EmbeddingThor FocalLoss FractionalMaxPool2d FractionalMaxPool3d GetNextSingleOp
GradAccumulationCell HausdorffDistance IGamma ImageGradients L1LossExt LayerNormExt Linear LogSoftmaxExt MSSSIM MatDet
MatInverse MatrixDiag MatrixDiagPart MatrixSetDiag MaxPool2dExt MeanSurfaceDistance MicroBatchInterleaved
MultiClassDiceLoss MultiFieldEmbeddingLookup MultilabelMarginLoss OcclusionSensitivity OptTFTWrapper PReLUExt PSNR
PipelineCell PipelineGradReducer ROC Range RootMeanSquareDistance SSIM SampledSoftmaxLoss SparseTensorDenseMatmul
SparseToDense SyncBatchNorm Unfold VirtualDatasetCellTriple absolute_import auc get_metrics names no_init_parameters
sparse thor utils
""",
        "mindspore.nn.probability.distribution": """
Beta Categorical Cauchy Gamma Geometric Gumbel HalfNormal Laplace LogNormal Logistic Poisson StudentT
TransformedDistribution bernoulli beta categorical cauchy distribution exponential gamma geometric gumbel half_normal
laplace log_normal logistic normal poisson student_t transformed_distribution uniform
""",
        "mindspore.numpy": """
absolute_import array_creations array_creations_module array_ops array_ops_module dtypes logic_module logic_ops
math_module math_ops matrix_power numeric_types round utils utils_const
""",
        "mindspore.ops": """
AdaptiveMaxPool3D AdjustHue AdjustSaturation AiCPURegOp AkgAscendRegOp AkgGpuRegOp AllGatherV AlltoAll AlltoAllV
AlltoAllVC ApplyRotaryPosEmb BasicLSTMCell BatchISendIRecv BatchToSpaceNDV2 Bincount BoundingBoxDecode BoundingBoxEncode
CTCGreedyDecoder CTCLoss CTCLossV2 Cauchy CheckValid Coalesce CollectiveGather CollectiveScatter
CombinedNonMaxSuppression CompareAndBitpack ComputeAccidentalHits ConfusionMatrix Conv3DTranspose CopyWithSlice CpuRegOp
CropAndResize CumulativeLogsumexp CustomOpBuilder CustomRegOp DataFormatDimMap DataFormatVecPermute DataType
DeformableOffsets DepthwiseConv2dNative Dilation2D DropoutDoMask DropoutGenMask DtypeToEnum DumpGradient DynamicGRUV2
DynamicRNN EditDistance ExtractGlimpse ExtractImagePatches ExtractVolumePatches FractionalAvgPool FractionalMaxPool
FractionalMaxPool3DWithFixedKsize FractionalMaxPoolWithFixedKsize FusedAdaFactor FusedAdaFactorWithGlobalNorm
FusedCastAdamWeightDecay FusedWeightScaleApplyMomentum GeSwitch GetNext GroupTopk HSVToRGB Histogram HistogramSummary
ImageSummary J LSTM LerpScalar ListDiff LogNormalReverse LogSoftmaxExt LogUniformCandidateSampler MapCacheIdx MapUniform
MatrixDiagPartV3 MatrixDiagV3 MatrixLogarithm MatrixSetDiagV3 MaxPool3DWithArgmax MaxPoolWithArgmax MaxUnpool3D Merge
MoveTo MultilabelMarginLoss MultinomialWithReplacement NMSWithMask NPUAllocFloatStatus NPUClearFloatStatus
NPUGetFloatStatus NeighborExchange NeighborExchangeV2 NextAfter NoRepeatNGram NonDeterministicInts NonMaxSuppressionV3
NonMaxSuppressionWithOverlaps NthElement NuclearNorm P P2POp PagedAttention PagedAttentionMask
ParameterizedTruncatedNormal Pull Push PyExecute RGBToHSV RNNTLoss ROIAlign RaggedRange Randperm Receive Reduce
ReduceScatterV ReshapeAndCache Reshard ResizeArea Reusing STFT SampleDistortedBoundingBoxV2 ScalarSummary
ScaleAndTranslate SelectView Send SliceGetItem SparseApplyAdadelta SparseApplyFtrlV2 SparseSlice SparseTensorDenseAdd
SplitV SubAndFilter TBERegOp TCPStore TensorDump TensorSummary TridiagonalMatMul TrilIndices TriuIndices
UniformCandidateSampler UniqueWithPad UpdateState absolute_import adaptive_avg_pool2d_ext add_layer_norm add_rms_norm
all_gather all_gather_into_tensor all_gather_into_tensor_uneven all_gather_matmul all_gather_object all_reduce
all_to_all all_to_all_single all_to_all_v_c arg_dtype_cast arg_handler array_ops array_reduce array_to_scalar
augassign_add augassign_div augassign_floordiv augassign_mod augassign_mul augassign_sub baddbmm_ext barrier
batch_isend_irecv bernoulli_ bernoulli_ext bounding_box_decode bounding_box_encode broadcast broadcast_gradient_args
broadcast_object_list check_valid chunk_ext clamp_ coalesce communication conv3d_transpose coo2csr coo_add coo_concat
cpp_create_prim_instance_helper crop_and_resize csr2coo csr_add csr_gather csr_mm ctc_greedy_decoder
custom_info_register deformable_conv2d deprecated destroy_process_group diff_ext distribute einsum_ext embed env_get
environ_add environ_create environ_get environ_set erfinv_ exponential_ flash_attention_score float_power_ext
fractional_max_pool2d fractional_max_pool3d fused_infer_attention_score gather_object gen_extend_func gen_ops_def
gen_ops_prim geswitch get_backend get_global_rank get_group_rank get_process_group_ranks get_rank get_vm_impl_fn
get_world_size hastype incre_flash_attention init_process_group inplace_sigmoid irecv is_available
is_dynamic_sequence_element_unknown is_initialized is_tensor_bool_cond isend isnan_ext iter_converter kernel linalg_ops
log_uniform_candidate_sampler make_map_parameter make_sparse_tensor matmul_reduce_scatter matrix_diag matrix_diag_part
matrix_set_diag merge moe_distribute_combine moe_distribute_dispatch moe_init_routing_v2 moe_token_permute
moe_token_unpermute ms_hasnext ms_kernel ms_next mse_loss_ext multi_scale_deformable_attn_function
multinomial_with_replacement new_group nextafter normal_ op_info_register other_ops padding prompt_flash_attention put_
pyboost_inner_prim random_ recompute_block recv reduce reduce_scatter reduce_scatter_tensor reduce_scatter_tensor_uneven
reduced_shape ref_to_embed reshard ring_attention_update rotary_position_embedding rotated_iou scalar_to_array
scatter_object_list send set_comm_ops_inplace signature speed_fusion_attention stop_gradient_ tail tanh_ tensor_expm1
tensor_muls tensor_operator_registry tensor_range tensor_slice tensordump uniform_ uniform_candidate_sampler
unique_with_pad vm_impl_registry zero_
""",
        "mindspore.scipy": """
utils utils_const
""",
        "mindspore.scipy.linalg": """
Cholesky Eigh LU SolveTriangular absolute_import det lu_pivots_to_permutation lu_solve
""",
        "mindspore.scipy.optimize": """
gradient_optimization_algorithm
""",
        "mindspore.train": """
BackupAndRestore BleuScore ConfusionMatrixMetric ConvertModelUtils ConvertNetUtils CosineSimilarity DatasetHelper Dice
FlopsUtilizationCollector HausdorffDistance LossScaleManager MeanSurfaceDistance OcclusionSensitivity OnRequestExit ROC
RootMeanSquareDistance SummaryCollector SummaryLandscape SummaryRecord TrainFaultTolerance absolute_import anf_ir_pb2
async_ckpt_thread_status auc build_searched_strategy checkpoint_pb2 connect_network_with_dataset data_sink
dataset_helper export_split_mindir get_ckpt_path_with_strategy lineage_pb2 load_checkpoint_async
load_distributed_checkpoint merge_sliced_parameter mind_ir_pb2 names node_strategy_pb2 restore_group_info_list summary
summary_pb2 train_thor
""",
        "Cell": """
IGNORE_LIST T_destination cast_inputs cell_init_args compile_cache compile_phase compiled create_time
enable_backward_hook exist_names exist_objs generate_scope get_buffer get_extra_state get_func_graph_proto
get_mixed_precision_type global_cells jit_config_dict offload parallel_parameter_merge_net_dict
parallel_parameter_name_list param_prefix parameter_layout_dict parameters_broadcast_dict phase_cache pipeline_segment
pipeline_stage register_load_state_dict_post_hook register_load_state_dict_pre_hook register_state_dict_post_hook
register_state_dict_pre_hook remove_redundant_parameters run_construct set_boost set_broadcast_flag set_comm_fusion
set_data_parallel set_extra_state set_mixed_precision_type shard total_instance_count update_cell_type
""",
        "Tensor": """
assign_value_cpp cauchy choose convert_bytes_to_tensor data data_ptr data_sync delta_seed flush_from_cache from_dlpack
get_bytes getitem_index_info hooks index index_of_parent_ init init_finished init_flag is_init is_pinned log_normal
nextafter offload offload_file_path param_info parent_tensor_ pin_memory remove_hook requires_grad_ set_cast_dtype
set_device_address set_init_flag set_param_info setitem_index_info storage storage_offset symbolic_shape to_coo to_csr
to_dlpack triangular_solve unique_with_pad untyped_storage value virtual_flag wait_pipeline
""",
    },
    "NumPy": {
        "ndarray": """
ctypes data dump dumps getfield newbyteorder resize setfield tostring
""",
        "numpy": """
ALLOW_THREADS BUFSIZE CLIP DataSource ERR_CALL ERR_DEFAULT ERR_IGNORE ERR_LOG ERR_PRINT ERR_RAISE ERR_WARN
FLOATING_POINT_SUPPORT FPE_DIVIDEBYZERO FPE_INVALID FPE_OVERFLOW FPE_UNDERFLOW MAXDIMS MAY_SHARE_BOUNDS MAY_SHARE_EXACT
RAISE SHIFT_DIVIDEBYZERO SHIFT_INVALID SHIFT_OVERFLOW SHIFT_UNDERFLOW ScalarType UFUNC_BUFSIZE_DEFAULT UFUNC_PYVALS_NAME
WRAP add_docstring add_newdoc add_newdoc_ufunc asmatrix bmat busday_count busday_offset busdaycalendar byte_bounds cast
chararray clongdouble clongfloat common_type compare_chararrays compat complex256 ctypeslib datetime64
datetime_as_string datetime_data deprecate deprecate_with_doc disp dtypes einsum_path fastCopyAndTranspose
find_common_type float128 format_parser from_dlpack frompyfunc fromregex get_array_wrap get_include getbufsize
geterrcall geterrobj info is_busday isnat issctype issubclass_ issubsctype kernel_version longcomplex longdouble
longfloat lookfor ma mat matrix maximum_sctype memmap mintypecode msort nbytes nested_iters numarray obj2sctype
oldnumeric recfromcsv recfromtxt safe_eval sctype2char sctypeDict sctypes set_numeric_ops set_string_function setbufsize
seterrcall seterrobj show_config show_runtime source test timedelta64 tracemalloc_domain typecodes typename version who
""",
        "numpy.fft": """
helper test
""",
        "numpy.linalg": """
test
""",
        "numpy.random": """
bit_generator get_bit_generator mtrand set_bit_generator test
""",
        "numpy.testing": """
HAS_LAPACK64 HAS_REFCOUNT IS_MUSL IS_PYPY IS_PYSTON IS_WASM IgnoreException KnownFailureException SkipTest TestCase
assert_array_almost_equal_nulp assert_array_compare assert_array_max_ulp assert_no_gc_cycles assert_no_warnings
assert_string_equal assert_warns break_cycles build_err_msg clear_and_catch_warnings decorate_methods extbuild jiffies
measure memusage overrides print_assert_equal rundocs runstring suppress_warnings tempdir temppath test verbose
""",
    },
    "Python": {
        "random": """
BPF LOG4 NV_MAGICCONST RECIP_BPF SG_MAGICCONST SystemRandom TWOPI betavariate gammavariate vonmisesvariate
""",
    },
    "SciPy": {
        "scipy": """
LowLevelCallable cluster constants datasets differentiate fft fftpack integrate interpolate io ndimage odr optimize
show_config signal spatial test
""",
        "scipy.linalg": """
bandwidth basic blas cdf2rdf clarkson_woodruff_transform cossin cython_blas cython_lapack decomp decomp_cholesky
decomp_lu decomp_qr decomp_schur decomp_svd expm_cond fiedler_companion find_best_blas_type funm get_blas_funcs
get_lapack_funcs hessenberg invhilbert invpascal lapack ldl matfuncs matrix_balance misc ordqz qr_delete qr_insert
qr_multiply qr_update qz rsf2csf schur signm special_matrices subspace_angles test
""",
        "scipy.sparse": """
base bsr bsr_array bsr_matrix compressed construct coo csc csgraph csr data dia dok expand_dims extract get_index_dtype
isspmatrix_bsr isspmatrix_dia isspmatrix_dok isspmatrix_lil lil permute_dims safely_cast_index_arrays sparsetools
sputils swapaxes
""",
        "scipy.sparse.linalg": """
ArpackError ArpackNoConvergence LaplacianNd bicg bicgstab cgs dsolve eigen eigs eigsh expm expm_multiply
funm_multiply_krylov gcrotmk interface is_sptriangular isolve lgmres lobpcg lsmr lsqr matfuncs minres onenormest qmr
spbandwidth spilu svds test tfqmr use_solver
""",
        "scipy.special": """
SpecialFunctionError SpecialFunctionWarning add_newdocs agm ai_zeros airye assoc_legendre_p assoc_legendre_p_all basic
bdtr bdtrc bdtri bdtrik bdtrin bei bei_zeros beip beip_zeros ber ber_zeros berp berp_zeros besselpoly bi_zeros btdtria
btdtrib c_roots cg_roots chdtriv chebyc chebys chndtr chndtridf chndtrinc chndtrix cosdg cotdg diric ellip_harm
ellip_harm_2 ellip_normal elliprc elliprg elliprj erf_zeros errstate euler eval_chebyc eval_chebys eval_sh_chebyt
eval_sh_chebyu eval_sh_jacobi factorialk fdtridfd fresnel_zeros fresnelc_zeros fresnels_zeros gdtria gdtrib gdtrix
geterr h_roots hankel1e hankel2e he_roots hyperu it2i0k0 it2j0y0 it2struve0 itairy iti0k0 itj0y0 itmodstruve0 itstruve0
j_roots jnjnp_zeros jnyn_zeros js_roots jve kei kei_zeros keip keip_zeros kelvin kelvin_zeros ker ker_zeros kerp
kerp_zeros kolmogi kolmogorov l_roots la_roots legendre_p legendre_p_all lmbda log_wright_bessel lqmn lqn mathieu_a
mathieu_b mathieu_cem mathieu_even_coef mathieu_modcem1 mathieu_modcem2 mathieu_modsem1 mathieu_modsem2 mathieu_odd_coef
mathieu_sem modfresnelm modfresnelp modstruve nbdtr nbdtrc nbdtri nbdtrik nbdtrin ncfdtr ncfdtri ncfdtridfd ncfdtridfn
ncfdtrinc nctdtr nctdtridf nctdtrinc nctdtrit nrdtrimn nrdtrisd obl_ang1 obl_ang1_cv obl_cv obl_cv_seq obl_rad1
obl_rad1_cv obl_rad2 obl_rad2_cv orthogonal p_roots pbdn_seq pbdv pbdv_seq pbvv pbvv_seq pbwa pdtri pdtrik powm1
pro_ang1 pro_ang1_cv pro_cv pro_cv_seq pro_rad1 pro_rad1_cv pro_rad2 pro_rad2_cv ps_roots radian riccati_jn riccati_yn
roots_chebyc roots_chebys roots_sh_chebyt roots_sh_chebyu roots_sh_jacobi round s_roots seterr sf_error sh_chebyt
sh_chebyu sh_jacobi sh_legendre shichi sindg smirnov smirnovi specfun spfun_stats sph_harm_y_all sph_legendre_p
sph_legendre_p_all stdtridf stirling2 struve t_roots tandg test tklmbda ts_roots u_roots us_roots wright_bessel
wrightomega y0_zeros y1_zeros y1p_zeros yve
""",
        "scipy.stats": """
Binomial BootstrapMethod CensoredData ConstantInputWarning Covariance DegenerateDataWarning FitError Logistic Mixture
MonteCarloMethod NearConstantInputWarning Normal PermutationMethod Uniform abs alexandergovern alpha anderson
anderson_ksamp anglit ansari arcsine argus barnard_exact bartlett bayes_mvs betanbinom betaprime biasedurn
binned_statistic binned_statistic_2d binned_statistic_dd binomtest boltzmann bootstrap boschloo_exact boxcox boxcox_llf
boxcox_normmax boxcox_normplot bradford brunnermunzel burr burr12 bws_test chatterjeexi chi2_contingency chisquare
circmean circstd circvar combine_pvalues contingency cosine cramervonmises cramervonmises_2samp crystalball cumfreq
describe dgamma differential_entropy directional_stats dirichlet_multinomial distributions dlaplace dpareto_lognorm
dunnett dweibull ecdf energy_distance epps_singleton_2samp erlang exp expectile exponnorm exponpow exponweib f_oneway
false_discovery_control fatiguelife fisher_exact fit fligner foldcauchy foldnorm friedmanchisquare gausshyper
gaussian_kde genexpon gengamma genhalflogistic genhyperbolic geninvgauss genlogistic gibrat goodness_of_fit gstd gzscore
halfgennorm halflogistic hypsecant invweibull irwinhall jarque_bera jf_skew_t johnsonsb johnsonsu kappa3 kappa4 kde
kendalltau kruskal ks_1samp ks_2samp ksone kstat kstatvar kstest kstwo kstwobign kurtosistest landau laplace_asymmetric
levene levy levy_l levy_stable lmoment log loggamma loglaplace logrank logser make_distribution mannwhitneyu
matrix_normal matrix_t median_test mielke mode monte_carlo_test mood morestats moyal mstats mstats_basic mstats_extras
multiscale_graphcorr multivariate_hypergeom mvn mvsdist nakagami ncf nchypergeom_fisher nchypergeom_wallenius nct
nhypergeom normal_inverse_gamma normaltest norminvgauss obrientransform order_statistic ortho_group page_trend_test
pearson3 percentileofscore permutation_test planck pmean pointbiserialr poisson_binom poisson_means_test power
power_divergence powerlaw powerlognorm powernorm ppcc_max ppcc_plot probplot qmc quantile quantile_test
random_correlation random_table ranksums rdist recipinvgauss reciprocal rel_breitwigner relfreq rice rv_continuous
rv_discrete rv_histogram scoreatpercentile semicircular shapiro siegelslopes sigmaclip skellam skewcauchy skewtest
sobol_indices somersd spearmanrho special_ortho_group stats studentized_range test theilslopes tiecorrect tmax tmean
tmin trapezoid trim1 trim_mean trimboth truncate truncexpon truncpareto truncweibull_min tsem tstd ttest_1samp ttest_ind
ttest_ind_from_stats ttest_rel tukey_hsd tukeylambda tvar uniform_direction unitary_group variation vonmises_fisher
vonmises_line wald wasserstein_distance wasserstein_distance_nd weibull_max weightedtau wilcoxon wrapcauchy yeojohnson
yeojohnson_llf yeojohnson_normmax yeojohnson_normplot yulesimon zipf zipfian zmap
""",
    },
}
